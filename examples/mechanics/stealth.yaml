# Hidden until the next commit, or until hurt. A targeter that picks one enemy ignores State.Hidden, and an area does
# not. The bonus is in common.yaml: hasTag(cast, …) sees the tags from just before the commit that gave the caster away.
abilities:
  - id: vanish
    meta: { name: Vanish, description: Hide until you act or are hurt. The cast that reveals you deals 50% more. }
    tags: [Ability.Spell]
    cooldown: 10000
    cooldownStarts: end
    activationOwnedTags: [State.Hidden.Stealth]
    machine:
      initial: hidden
      states:
        hidden:
          entry: commit # Tasks start after this, so it does not hear its own commit.
          invoke:
            - { src: waitAbilityCommit, onDone: revealed }
            - { src: waitGameplayEvent, input: { tag: Hit.Taken, repeat: true } }
          on:
            # A hit that a shield takes whole has a magnitude of 0.
            event.received: { guard: =event.magnitude > 0, target: revealed }
        revealed: { type: final }
