# Any damage may set off a spark. Only a winning roll commits, and while the cooldown runs the ability does not start,
# so nothing is rolled. The commit comes first, which keeps the spark's own damage from setting off another.
abilities:
  - id: spark
    meta: { name: Spark, description: 'Hits have a {chance}% chance to deal {damage} more as magic damage.' }
    values: { chance: 25, damage: 40 }
    cooldown: 10000
    triggers: [{ tag: Hit.Dealt }]
    netExecution: serverOnly
    netSecurity: serverOnly
    activate:
      if: 100 * random() < values.chance
      then:
        - commit
        - { type: applyEffect, params: { effect: magicDamage, to: =target, setByCaller: { amount: =values.damage } } }
      else: cancel
