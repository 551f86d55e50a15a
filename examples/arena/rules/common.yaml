# yaml-language-server: $schema=../../../schema/definitions.schema.json
# What both teams share: attributes, damage, stuns and death. Times are milliseconds, and distances metres.
attributes:
  vitals:
    maxHealth: 100
    health:
      base: 100
      min: 0
      max: maxHealth
      onMaxChange: keepRatio
      afterExecute:
        if: target.health == 0 && !hasTag(target, 'State.Dead')
        then:
          - { type: applyEffect, params: { effect: dead } }
          - { type: applyEffect, params: { effect: reward, to: =source, setByCaller: { points: =target.bounty } } }
    maxMana: 100
    mana: { base: 100, min: 0, max: maxMana }
    speed: 5 # Metres a second.
    bounty: 0 # What its killer scores.
  progress: { wave: 0, score: 0, best: 0 }

effects:
  - id: damage
    tags: [Damage]
    applicationRequirements: &alive { ignore: [State.Dead] }
    modifiers: [{ attribute: health, op: add, magnitude: -caller.amount }]
    cues: [GameplayCue.Hit]

  - id: burn
    meta: { name: Burning }
    tags: [Damage, Ailment]
    duration: 3000
    period: 500
    applicationRequirements: *alive
    removalRequirements: &dead { require: [State.Dead] }
    modifiers: [{ attribute: health, op: add, magnitude: -3 }]
    cues: [GameplayCue.Burning]

  - id: stun
    meta: { name: Stunned }
    tags: [Ailment]
    duration: caller.ms
    applicationRequirements: *alive
    removalRequirements: *dead
    modifiers: [{ attribute: speed, op: multiplyCompound, magnitude: 0 }]
    grantedTags: [State.Stunned]
    cancelAbilitiesWithTags: [Ability.Attack]
    cues: [GameplayCue.Stunned]

  - id: dead
    duration: infinite
    modifiers: [{ attribute: speed, op: multiplyCompound, magnitude: 0 }]
    grantedTags: [State.Dead]
    cancelAbilitiesWithTags: [Ability]
    cues: [GameplayCue.Dead]

  - id: reward
    modifiers:
      - { attribute: best, op: override, magnitude: 'max(target.best, target.score + caller.points)' }
      - { attribute: score, op: add, magnitude: caller.points }
