# A spear flies towards the cursor and passes through the first enemy, to stop in the second.
projectiles:
  - id: spear
    speed: 20
    radius: 0.5
    range: 15
    maxHits: 2
    filter: { relation: enemy, ignore: [State.Hidden.Untargetable] }
    effects: [physicalDamage]

abilities:
  - id: throwSpear
    meta: { name: Spear, description: 'Deals {damage} physical damage to the first two enemies in a line.' }
    tags: [Ability.Spell]
    values: { damage: 70 }
    cost: { mana: 30 }
    cooldown: 4000
    machine:
      invoke: { src: waitTargetData, input: { targeter: { type: groundTrace, range: 15 } } }
      on:
        target.cancelled: { actions: cancel }
        target.valid:
          actions:
            - commit
            - type: launchProjectile
              params: { projectile: spear, to: =event.data, setByCaller: { amount: =values.damage } }
            - end
