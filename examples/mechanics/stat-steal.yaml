# Each attack borrows agility. The effect has no `stacking`, so every loan is a copy that runs out in its own time.
effects:
  - id: agilityLoan
    duration: 15000
    modifiers: [{ attribute: agility, op: add, magnitude: caller.amount }]

abilities:
  - id: stealAgility
    meta: { name: Steal Agility, description: 'Each attack steals {amount} agility for a while.' }
    values: { amount: 1 }
    triggers: [{ tag: Hit.Dealt.Attack }]
    netExecution: serverOnly
    netSecurity: serverOnly
    activate:
      - { type: applyEffect, params: { effect: agilityLoan, setByCaller: { amount: =values.amount } } }
      - { type: applyEffect, params: { effect: agilityLoan, to: =target, setByCaller: { amount: =-values.amount } } }
