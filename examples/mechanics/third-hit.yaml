# Attacks leave marks on their target, and the third sets them off. Each attacker has marks of their own.
effects:
  - id: mark
    duration: 3500 # Each new mark starts this time again.
    stacking: { by: source }
    replication: all

abilities:
  - id: thirdHit
    meta: { name: Third Hit, description: 'Every {hits} attacks on one enemy deal {damage} more as magic damage.' }
    values: { hits: 3, damage: 50 }
    triggers: [{ tag: Hit.Dealt.Attack }]
    netExecution: serverOnly
    netSecurity: serverOnly
    activate:
      - { type: applyEffect, params: { effect: mark, to: =target } }
      - if: stacksOf(target, 'mark', source) >= values.hits
        then:
          - { type: removeEffects, params: { effect: mark, to: =target, source: =source } }
          - { type: applyEffect, params: { effect: magicDamage, to: =target, setByCaller: { amount: =values.damage } } }
