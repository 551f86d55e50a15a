# rank(…) picks a number by the ability's level. An effect that a passive holds follows that level while it runs.
effects:
  - id: studied
    duration: infinite
    modifiers: [{ attribute: power, op: add, magnitude: 'rank(10, 20, 30)' }]

abilities:
  - id: fireball
    meta: { name: Fireball, description: 'Rank {level}: deals {damage} magic damage for {cost.mana} mana.' }
    tags: [Ability.Spell.Fire]
    values: { damage: 'rank(80, 120, 160) + 0.5 * source.power' }
    cost: { mana: 'rank(50, 55, 60)' }
    cooldown: rank(8000, 7000, 6000) * 100 / (100 + source.haste)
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
              params: { effect: magicDamage, to: =event.data, setByCaller: { amount: =values.damage } }
            - end
  - id: study
    tags: [Ability.Passive]
    activationPolicy: onSpawn
    netExecution: serverOnly
    netSecurity: serverOnly
    machine:
      invoke: { src: hold, input: { effect: studied } }
