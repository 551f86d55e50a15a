# A blade that pierces armour and heals for a share of what its attacks really take, and a wound that cuts healing.
# The sums for armour and for healing are in the beforeExecute of common.yaml.
effects:
  - id: piercing
    duration: infinite
    modifiers:
      - { attribute: percentPenetration, op: add, magnitude: 30 }
      - { attribute: flatPenetration, op: add, magnitude: 10 }
  - id: wounded
    duration: 3000
    stacking: { by: target, limit: 1 }
    modifiers: [{ attribute: healingCut, op: add, magnitude: 40 }]

abilities:
  - id: lifeSteal
    meta: { name: Life Steal, description: 'Attacks heal for {percent}% of their damage.' }
    values: { percent: 10 }
    triggers: [{ tag: Hit.Dealt.Attack }]
    netExecution: serverOnly
    netSecurity: serverOnly
    activate:
      type: applyEffect
      params: { effect: heal, setByCaller: { amount: =event.magnitude * values.percent / 100 } }

abilitySets:
  - { id: thirstingBlade, abilities: [{ ability: lifeSteal }], effects: [{ effect: piercing }] }
