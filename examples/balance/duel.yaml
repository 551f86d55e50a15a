# Is the brute too strong? To find out: npx xstate-abilities simulate duel.yaml
scenario:
  rules: rules.yaml
  fighters:
    - id: mage
      attributes: [stats]
      overrides: { health: 800 }
      abilities: [bolt, { ability: meteor, level: 2 }]
      priority: [{ ability: meteor, if: target.health > 150 }, bolt]
    - id: brute
      attributes: [stats]
      abilities: [smash, rend]
      priority: [rend, smash]
  out: source.health <= 0
  duration: 60000
  runs: 1000
  seed: 1
