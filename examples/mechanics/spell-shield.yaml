# A veil that swallows one whole spell. Effects that are applied as a list are one spell, so none of them gets through.
effects:
  - id: veiled
    duration: 10000
    immunities: [{ tags: [Spell], consume: true }]
    replication: all

abilities:
  - id: veil
    meta: { name: Veil, description: Stops the next spell. }
    tags: [Ability.Spell]
    cooldown: 20000
    activate: [commit, { type: applyEffect, params: { effect: veiled } }]
  - id: stormHammer
    meta: { name: Storm Hammer, description: 'Deals {damage} magic damage and stuns for {seconds} s.' }
    tags: [Ability.Spell]
    values: { damage: 80, seconds: 1.5 }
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
            - type: applyEffect
              params:
                effect: [magicDamage, stun]
                to: =event.data
                tags: [Spell]
                setByCaller: { amount: =values.damage, duration: =1000 * values.seconds }
            - end
