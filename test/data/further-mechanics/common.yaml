# A hit goes to the meta attribute `damage`. Health loses what is neither delayed nor shared, and Hit.Taken tells the whole amount.
attributes:
  stats:
    health: { base: 1000, min: 0, max: 1000 }
    delayed: { base: 0, min: 0 }
    delayedShare: 0
    sharedShare: 0
    damage:
      base: 0
      meta: true
      afterExecute:
        - type: applyEffect
          params:
            effect: wound
            setByCaller: { amount: =event.magnitude * (1 - target.delayedShare - target.sharedShare) }
        - { type: sendGameplayEvent, params: { tag: Hit.Taken, magnitude: =event.magnitude } }
effects:
  - id: damage
    modifiers: [{ attribute: damage, op: add, magnitude: caller.amount }]
  - id: wound
    modifiers: [{ attribute: health, op: add, magnitude: -caller.amount }]
