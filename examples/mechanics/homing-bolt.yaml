# A bolt that cannot be outrun. It is lost when its target stops passing the filter, which is what Phase Out is for.
projectiles:
  - id: seeker
    speed: 10
    range: 50
    homing: true
    filter: { relation: enemy, ignore: [State.Hidden.Untargetable] }
    effects: [magicDamage]

effects:
  - { id: phasedOut, duration: caller.duration, grantedTags: [State.Hidden.Untargetable] }

abilities:
  - id: homingBolt
    meta: { name: Homing Bolt, description: 'Follows an enemy and deals {damage} magic damage.' }
    tags: [Ability.Spell]
    values: { damage: 60 }
    cooldown: 2000
    machine:
      invoke:
        src: waitTargetData
        input:
          targeter: { type: unitTarget, range: 10, filter: { relation: enemy, ignore: [State.Hidden] } }
      on:
        target.cancelled: { actions: cancel }
        target.valid:
          actions:
            - commit
            - type: launchProjectile
              params: { projectile: seeker, to: =event.data, setByCaller: { amount: =values.damage } }
            - end
  - id: phaseOut
    tags: [Ability.Spell]
    cooldown: 10000
    activate: [commit, { type: applyEffect, params: { effect: phasedOut, setByCaller: { duration: 500 } } }]
