import type { Asc } from '../api/asc-types.js';
import type { AttributeSet } from '../api/attribute-types.js';
import type { AbilityDefinition } from '../api/definition-types.js';
import type { World, WorldOptions } from '../api/world-types.js';
import type { ParsedDefinitions } from '../data/parse-definitions.js';
import { createWorld } from '../world/create-world.js';

/** A small world in which to try abilities. */
export interface Sandbox {
  readonly world: World;
  readonly caster: Asc;
  readonly ally: Asc;
  /** In a row in front of the caster, nearest first. */
  readonly enemies: readonly Asc[];
}

export interface SandboxOptions extends Omit<WorldOptions, 'definitions'> {
  /** What the caster is given, each with its id as its input. Default: every ability of the data. */
  readonly abilities?: readonly AbilityDefinition[];
  /** Sets from code, which everyone has besides those of the data. */
  readonly attributes?: readonly AttributeSet[];
}

/** One ASC cannot have an attribute twice, so of two sets that share a name, the later is left out. */
function setsThatFit(sets: readonly AttributeSet[], warn: WorldOptions['onWarning']): AttributeSet[] {
  const taken = new Set<string>();
  return sets.filter(({ id, names }) => {
    const shared = names.find((name) => taken.has(name));
    if (shared === undefined) for (const name of names) taken.add(name);
    else warn?.(`The sandbox leaves out the attribute set "${id}", because an earlier set also has "${shared}".`);
    return shared === undefined;
  });
}

/** A caster at the origin who aims at the nearest of three enemy dummies, and an ally. All have every attribute set. */
export function createSandbox(rules: ParsedDefinitions, options: SandboxOptions = {}): Sandbox {
  const { abilities = Object.values(rules.abilities), attributes: fromCode = [], ...worldOptions } = options;
  const world = createWorld({ ...worldOptions, definitions: [...new Set([...rules.all, ...fromCode])] });
  const attributes = setsThatFit([...fromCode, ...Object.values(rules.attributes)], options.onWarning);
  const place = (id: string, team: string, x: number, y: number, aimX: number): Asc =>
    world.createAsc({
      id,
      team,
      attributes,
      avatar: { position: { x, y, z: 0 }, aim: { x: aimX, y: 0, z: 0 }, radius: 0.5 },
    });
  const caster = place('caster', 'players', 0, 0, 2);
  // The first other ASC is the one that `explore` names as the instigator of an event.
  const enemies = [2, 4, 8].map((x, index) => place(`enemy${index + 1}`, 'dummies', x, 0, 0));
  const ally = place('ally', 'players', 0, 2, 2);
  for (const ability of abilities) caster.giveAbility(ability, { inputId: ability.id });
  return { world, caster, ally, enemies };
}
