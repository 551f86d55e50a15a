/** A fight of a few blows. `before` is what a jab does first. */
export const duelRules = ({ jab = '100', before = 'commit' } = {}) => `attributes: { stats: { health: 300 } }
effects: [{ id: hit, modifiers: [{ attribute: health, op: add, magnitude: -caller.amount }] }]
abilities:
  - id: jab
    cooldown: 1000
    activate: [${before}, { type: applyEffect, params: { effect: hit, to: =target, setByCaller: { amount: "=${jab} * (0.5 + random())" } } }, end]
  - id: kick
    cooldown: 1000
    activate: [commit, { type: applyEffect, params: { effect: hit, to: =target, setByCaller: { amount: "=100 * (0.5 + random())" } } }, end]
`;

export const duel = `scenario:
  rules: rules.yaml
  out: source.health <= 0
  runs: 200
  fighters:
    - { id: boxer, attributes: [stats], abilities: [jab], priority: [jab] }
    - { id: mule, attributes: [stats], abilities: [kick], priority: [kick] }
`;
