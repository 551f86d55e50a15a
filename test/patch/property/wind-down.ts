import { deepStrictEqual } from 'node:assert';
import type { World } from 'xstate-abilities';
import type { WorldRecord } from '../../../src/world/save/save-format.js';
import type { Build } from './builds.js';

const recordOf = (world: World) => (world.save() as WorldRecord).ascs.find(({ id }) => id === 'hero')!;

/** The player lets go of everything, and time passes. Throws for a cast that is then still running, unless it is a passive. */
export function windDown(world: World, { abilities, kit }: Build): void {
  const hero = world.getAsc('hero')!;
  for (const { inputId, dynamicTags } of hero.getAbilities()) {
    if (inputId !== undefined) hero.releaseInput(inputId);
    for (const tag of dynamicTags) hero.releaseInputTag(tag);
  }
  hero.cancelInput();
  for (let second = 0; second < 20; second++) world.tick(1000);
  // A toggle waits for a press, and an ability with no body for the game.
  for (const { spec, chart, children } of recordOf(world).activations) {
    const { inputId } = hero.getAbility(spec)!;
    if (!chart) hero.endAbility(spec);
    else if (children?.every(({ task }) => task?.id === 'waitInputPress')) {
      hero.pressInput(inputId!);
      hero.releaseInput(inputId!);
    }
  }
  for (const asc of world.getAscs())
    for (const effect of kit.buffs)
      for (const { handle, remaining } of asc.getEffects({ effect }))
        if (remaining === Infinity) asc.removeEffect(handle);
  const running = world.getAscs().flatMap((asc) => asc.getAbilities().filter(({ activeCount }) => activeCount > 0));
  const stuck = running
    .map(({ ability }) => ability.id)
    .filter((id) => abilities.get(id)!.activationPolicy !== 'onSpawn');
  deepStrictEqual({ stuck }, { stuck: [] });
}

/** What a world that has run out looks like with these base values. A passive may pulse, so it is every look of a whole pulse. */
export function looksOf(world: World, bases: Readonly<Record<string, number>>): unknown[] {
  const looks = new Set<string>();
  const setBases = () => {
    for (const asc of world.getAscs())
      for (const name of Object.keys(asc.getAttributes())) asc.setBaseAttribute(name, bases[name]!);
  };
  setBases();
  world.tick(5000);
  for (let sample = 0; sample < 20; sample++) {
    world.tick(50);
    setBases();
    const look = world.getAscs().map((asc) => ({
      id: asc.id,
      attributes: Object.entries(asc.getAttributes()).sort(),
      tags: [...asc.getTags().names].sort().map((tag) => [tag, asc.getTagCount(tag)]),
      blocked: asc.getBlockedAbilityTags().sort(),
      effects: asc
        .getEffects()
        .map(({ effect, stacks, inhibited }) => [effect.id, stacks, inhibited])
        .sort(),
      abilities: asc
        .getAbilities()
        .map(({ ability, handle, activeCount }) => [ability.id, activeCount, asc.getCharges(handle).count])
        .sort(),
      camera: asc.getCameraMode(),
      montage: asc.getMontage(),
    }));
    looks.add(JSON.stringify(look));
  }
  const { activeAbilities, instances, tasks } = world.stats();
  const cues = recordOf(world)
    .cues?.map(({ tag }) => tag)
    .sort();
  return [{ activeAbilities, instances, tasks, cues }, ...[...looks].sort().map((look) => JSON.parse(look) as unknown)];
}
