# Tenacity shortens the stun of common.yaml, whose duration reads it, and a cleanse ends that stun. A knock-up ignores both.
effects:
  - id: steadfast
    duration: infinite
    modifiers: [{ attribute: tenacity, op: add, magnitude: 30 }]
  - id: knockUp
    duration: caller.duration
    grantedTags: [State.Airborne]
    blockAbilitiesWithTags: [Ability.Attack, Ability.Spell]
    cancelAbilitiesWithTags: [Ability.Channel]
    replication: all

abilities:
  - id: cleanse
    meta: { name: Cleanse, description: Ends every stun. }
    tags: [Ability.Escape] # Neither an attack nor a spell, so a stun does not block it.
    cooldown: 60000
    activate: [commit, { type: removeEffects, params: { grantedTags: [State.Stunned] } }]
