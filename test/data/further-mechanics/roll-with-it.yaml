# 40% of each hit joins a pool, which is paid over the next 10 s. A purge halves the pool.
effects:
  - id: looseStance
    duration: infinite
    modifiers: [{ attribute: delayedShare, op: add, magnitude: 0.4 }]
  - id: reeling
    duration: 10000
    period: 1000
    stacking: { by: target, limit: 1 }
    executions:
      - { type: assign, params: { part: "=target.delayed / (1 + remainingOf(target, 'reeling') / 1000)" } }
      - { type: modify, params: { attribute: health, op: add, magnitude: =-context.part } }
      - { type: modify, params: { attribute: delayed, op: add, magnitude: =-context.part } }
abilities:
  - id: rollWithIt
    triggers: [{ tag: Hit.Taken }]
    onGive: { type: applyEffect, params: { effect: looseStance } }
    activate:
      - {
          type: setBaseAttribute,
          params: { attribute: delayed, value: =source.delayed + event.magnitude * source.delayedShare },
        }
      - { type: applyEffect, params: { effect: reeling } }
  - id: purge
    activate: [commit, { type: setBaseAttribute, params: { attribute: delayed, value: =source.delayed / 2 } }]
