# A finishing blow. In the parameters of applyEffect, `target` is whoever is about to be hit.
abilities:
  - id: execute
    meta: { name: Execute, description: 'Deals {damage} physical damage, or twice that below {threshold}% health.' }
    tags: [Ability.Spell]
    values: { damage: 100, threshold: 25 }
    cooldown: 1000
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
                effect: physicalDamage
                to: =event.data
                setByCaller:
                  amount: '=values.damage * (100 * target.health < values.threshold * target.maxHealth ? 2 : 1)'
            - end
