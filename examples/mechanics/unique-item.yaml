# An item is an ability set. These two share a bonus that does not stack, and it stays until both are taken off.
effects:
  - id: uniqueHaste
    meta: { name: Swiftness }
    duration: infinite
    stacking: { by: target, limit: 1 }
    modifiers: [{ attribute: haste, op: add, magnitude: 25 }]
  - id: bootsArmour
    duration: infinite
    modifiers: [{ attribute: armour, op: add, magnitude: 10 }]
  - id: amuletPower
    duration: infinite
    modifiers: [{ attribute: power, op: add, magnitude: 15 }]

abilitySets:
  - { id: swiftBoots, effects: [{ effect: uniqueHaste }, { effect: bootsArmour }] }
  - { id: swiftAmulet, effects: [{ effect: uniqueHaste }, { effect: amuletPower }] }
