# Two uses that come back one after the other. A kill hurries the recharge, and any time to spare goes to the next one.
effects:
  - id: surging
    duration: 3000
    stacking: { by: target, limit: 1 }
    modifiers: [{ attribute: haste, op: add, magnitude: caller.haste }]

abilities:
  - id: surge
    meta: { name: Surge, description: 'Gives {haste} haste for a moment. Holds {charges.max} charges.' }
    tags: [Ability.Spell]
    values: { haste: 40 }
    charges: { max: 2, recharge: 12000 }
    activate: [commit, { type: applyEffect, params: { effect: surging, setByCaller: { haste: =values.haste } } }]
  - id: bloodRush
    meta: { name: Blood Rush, description: 'A kill recharges Surge by {seconds} s.' }
    values: { seconds: 5 }
    triggers: [{ tag: Kill }]
    netExecution: serverOnly
    netSecurity: serverOnly
    activate: { type: adjustRecharge, params: { ability: surge, ms: =-1000 * values.seconds } }
