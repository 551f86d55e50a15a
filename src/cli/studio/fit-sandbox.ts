import type { Asc } from '../../api/asc-types.js';
import type { AttributeSet } from '../../api/attribute-types.js';
import type { ParsedDefinitions } from '../../data/parse-definitions.js';
import { redefine } from '../../world/patch/redefine.js';
import { createSandbox, type Sandbox } from '../sandbox.js';

/** The base values that a new ASC starts with. */
function startingValues(rules: ParsedDefinitions, attributes: readonly AttributeSet[]): Map<string, number> {
  const { world, caster: asc } = createSandbox(rules, {
    abilities: [],
    attributes,
    onError: () => {},
    onWarning: () => {},
  });
  const values = new Map(Object.keys(asc.getAttributes()).map((name) => [name, asc.getBaseAttribute(name)]));
  world.destroy();
  return values;
}

/** `redefine` leaves base values to the player, but a designer who changes one wants to see it. */
function setBases(asc: Asc, values: readonly [string, number][]): void {
  for (const [name, value] of values) asc.setBaseAttribute(name, value);
  // A value may have been clamped, or moved, by a maximum that was set after it.
  for (const [name, value] of values) if (asc.getBaseAttribute(name) !== value) asc.setBaseAttribute(name, value);
}

const keysOnlyIn = (one: object, other: object): string[] => Object.keys(one).filter((id) => !Object.hasOwn(other, id));

/** Takes a running sandbox from one version of the rules to the next. Returns what changed, or throws if it does not fit. */
export function fitSandbox(
  { world, caster }: Sandbox,
  before: ParsedDefinitions,
  after: ParsedDefinitions,
  setsFromCode: readonly AttributeSet[],
): string[] {
  const [set] = [
    ...keysOnlyIn(before.attributes, after.attributes),
    ...keysOnlyIn(after.attributes, before.attributes),
  ];
  if (set !== undefined) throw new Error(`The attribute set "${set}" was added or removed.`);
  const oldValues = startingValues(before, setsFromCode);
  const newValues = [...startingValues(after, setsFromCode)].filter(([name, value]) => oldValues.get(name) !== value);
  const lostAbilities = keysOnlyIn(before.abilities, after.abilities);
  const lostEffects = keysOnlyIn(before.effects, after.effects);
  const newAbilities = keysOnlyIn(after.abilities, before.abilities);

  for (const asc of world.getAscs()) {
    for (const { handle, ability } of asc.getAbilities())
      if (lostAbilities.includes(ability.id)) asc.clearAbility(handle);
    for (const { handle, effect } of asc.getEffects()) if (lostEffects.includes(effect.id)) asc.removeEffect(handle);
  }
  const { changed } = redefine(world, after.all);
  for (const asc of world.getAscs()) setBases(asc, newValues);
  for (const id of newAbilities) caster.giveAbility(after.abilities[id]!, { inputId: id });
  return [...new Set([...changed, ...newAbilities, ...lostAbilities, ...lostEffects])];
}
