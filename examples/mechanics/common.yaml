# What every mechanic here shares: a fighter's attributes, the damage pipeline, a stun, death and a basic attack.
attributes:
  stats:
    maxHealth: 1000
    health:
      base: 1000
      min: 0
      max: maxHealth
      onMaxChange: keepMissing
      # Before a hit: healing is cut, a cast from stealth is stronger, and armour softens physical damage.
      beforeExecute: >-
        event.magnitude
        * (hasTag(effect, 'Heal') ? (100 - target.healingCut) / 100 : 1)
        * (hasTag(effect, 'Damage') && hasTag(cast, 'State.Hidden.Stealth') ? 1.5 : 1)
        * (hasTag(effect, 'Damage.Physical')
        ? 100 / (100 + max(0, target.armour * (100 - source.percentPenetration) / 100 - source.flatPenetration))
        : 1)
      # After it: both sides hear how much health was lost. A trigger on Hit.Dealt hears Hit.Dealt.Attack too.
      afterExecute:
        if: hasTag(effect, 'Damage')
        then:
          - type: sendGameplayEvent
            params:
              tag: "=hasTag(effect, 'Attack') ? 'Hit.Dealt.Attack' : 'Hit.Dealt'"
              to: =source
              magnitude: =abs(event.change)
          - { type: sendGameplayEvent, params: { tag: Hit.Taken, magnitude: =abs(event.change) } }
          - if: target.health == 0 && !hasTag(target, 'State.Dead')
            then:
              - { type: applyEffect, params: { effect: dead } }
              - { type: sendGameplayEvent, params: { tag: Kill, to: =source } }
    mana: { base: 200, min: 0 }
    attackDamage: 10
    power: 0
    armour: 0
    agility: 20
    haste: 0
    flatPenetration: 0
    # These three are in percent.
    percentPenetration: 0
    healingCut: { base: 0, max: 100 }
    tenacity: { base: 0, max: 100 }

effects:
  - id: physicalDamage
    tags: [Damage.Physical]
    modifiers: [{ attribute: health, op: add, magnitude: -caller.amount }]
  - id: magicDamage
    tags: [Damage.Magic]
    modifiers: [{ attribute: health, op: add, magnitude: -caller.amount }]
  - id: heal
    tags: [Heal]
    modifiers: [{ attribute: health, op: add, magnitude: caller.amount }]
  - id: stun
    duration: { formula: caller.duration * (100 - target.tenacity) / 100, snapshot: true }
    grantedTags: [State.Stunned]
    blockAbilitiesWithTags: [Ability.Attack, Ability.Spell]
    cancelAbilitiesWithTags: [Ability.Channel]
    replication: all
  # Nobody with a tag under State.Hidden can be picked as a target. Projectiles also pass through the untargetable.
  - id: dead
    duration: infinite
    grantedTags: [State.Dead, State.Hidden.Untargetable]
    blockAbilitiesWithTags: [Ability]
    cancelAbilitiesWithTags: [Ability]

abilities:
  - id: attack
    meta: { name: Attack, description: 'Deals {damage} physical damage.' }
    tags: [Ability.Attack]
    values: { damage: source.attackDamage }
    machine:
      invoke:
        src: waitTargetData
        input:
          targeter: { type: unitTarget, range: 10, filter: { relation: enemy, ignore: [State.Hidden] } }
      on:
        target.cancelled: { actions: cancel }
        target.valid:
          actions:
            - commit
            - type: applyEffect
              params:
                { effect: physicalDamage, to: =event.data, tags: [Attack], setByCaller: { amount: =values.damage } }
            - end
