import { createWorld, parseDefinitions, DefinitionsError } from 'xstate-abilities';
import { parse } from 'yaml';

type Known = Parameters<typeof parseDefinitions>[1];

export const load = (yaml: string | string[], known?: Known) =>
  parseDefinitions(Array.isArray(yaml) ? yaml.map((each) => parse(each)) : parse(yaml), known);

/** Each as `path: message`. */
export function mistakesOf(yaml: string | string[], known?: Known): string[] {
  try {
    load(yaml, known);
    return [];
  } catch (error) {
    if (!(error instanceof DefinitionsError)) throw error;
    return error.mistakes.map(({ path, message, key }) => `${path.join('/')}${key ? ' (key)' : ''}: ${message}`);
  }
}

export const basics = `
attributes:
  vitals: { health: { base: 500, min: 0 }, mana: { base: 200, min: 0 }, power: 50, haste: 25 }
effects:
  - id: hurt
    modifiers: [{ attribute: health, op: add, magnitude: -caller.amount }]
`;

/** A mage with every ability, and an orc and a troll at 2 and 4 units. */
export function play(yaml: string, known?: Known) {
  const rules = load([basics, yaml], known);
  const world = createWorld({ definitions: rules.all, seed: 1 });
  const [mage, orc, troll] = ['mage', 'orc', 'troll'].map((id, at) =>
    world.createAsc({
      id,
      attributes: Object.values(rules.attributes),
      avatar: { position: { x: 2 * at, y: 0 }, radius: 0.5 },
    }),
  );
  for (const ability of Object.values(rules.abilities)) mage!.giveAbility(ability, { inputId: ability.id });
  const healths = () => [mage, orc, troll].map((asc) => asc!.getAttribute('health'));
  return { ...rules, world, mage: mage!, orc: orc!, troll: troll!, healths };
}
