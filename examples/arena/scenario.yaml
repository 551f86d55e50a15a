# Can a player who never dodges beat the fourth wave? To find out: npx xstate-abilities simulate scenario.yaml
scenario:
  rules: rules
  fighters:
    - id: player
      position: { x: 0, y: 0 }
      attributes: [vitals, progress]
      abilitySets: [player]
      priority:
        - { ability: ward, if: source.health < 70 }
        - { ability: frost, hold: 200 }
        - { ability: meteor, if: target.health > 40 }
        - storm
        - bolt
    - &brute
      id: brute-1
      team: bots
      position: { x: 2, y: 0 }
      attributes: [vitals, progress]
      abilitySets: [brute]
      effects: [{ effect: veteran, level: 4 }]
      priority: [slam]
    - &wisp
      id: wisp-2
      team: bots
      position: { x: -6, y: 2 }
      attributes: [vitals, progress]
      abilitySets: [wisp]
      effects: [{ effect: veteran, level: 4 }]
      priority: [spark]
    - id: shaman-3
      team: bots
      position: { x: 0, y: -8 }
      attributes: [vitals, progress]
      abilitySets: [shaman]
      effects: [{ effect: veteran, level: 4 }]
      priority: [hex]
    - { <<: *brute, id: brute-4, position: { x: -2, y: -1 } }
    - { <<: *wisp, id: wisp-5, position: { x: 4, y: 5 } }
    - { <<: *brute, id: brute-6, position: { x: 0, y: 2 } }
  out: hasTag(source, 'State.Dead')
  runs: 200
