# Renewing this poison early wastes nothing: some of the time that was left carries over, and the ticks keep their beat.
effects:
  - id: poisoned
    tags: [Damage.Magic]
    duration: caller.duration + min(remainingOf(target, 'poisoned', source), 0.3 * caller.duration)
    period: 3000
    stacking: { by: source, limit: 1, period: never }
    modifiers: [{ attribute: health, op: add, magnitude: -caller.amount }]

abilities:
  - id: poison
    meta: { name: Poison, description: 'Deals {damage} magic damage with each tick, for {seconds} s.' }
    tags: [Ability.Spell]
    values: { damage: 15, seconds: 12 }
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
                effect: poisoned
                to: =event.data
                setByCaller: { amount: =values.damage, duration: =1000 * values.seconds }
            - end
