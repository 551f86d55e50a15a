import { describeEffect, type Asc, type World } from 'xstate-abilities';

const sentToAll = ['haste', 'stun'];
const sorted = (items: readonly unknown[]) => items.map((item) => JSON.stringify(item)).sort();

/** Counts the lasting cues that a world's handlers have been told of, and notes any that is not paired. */
export function watchCues(world: World, faults: string[]) {
  const running = new WeakMap<Asc, Map<string, number>>();
  world.onCue('GameplayCue', ({ event, tag, target }) => {
    const counts = running.get(target) ?? new Map<string, number>();
    running.set(target, counts);
    const count = (counts.get(tag) ?? 0) + (event === 'whileActive' ? 1 : event === 'removed' ? -1 : 0);
    if (count < 0) faults.push(`${tag} on ${target.id} was removed without a start`);
    counts.set(tag, count);
  });
  return (asc: Asc) => sorted([...(running.get(asc) ?? [])].filter(([, count]) => count !== 0));
}

/** All that a viewer may see of an ASC, through the public API. */
export function visibleState(asc: Asc, cues: unknown, sight: { controls: boolean; effects: boolean }) {
  const seen = Object.keys(asc.getAttributes()).filter(
    (name) => name !== 'threat' && (name !== 'gold' || sight.controls),
  );
  return {
    attributes: seen.sort().map((name) => [name, asc.getBaseAttribute(name), asc.getAttribute(name)]),
    tags: asc.getTags().names.map((tag) => [tag, asc.getTagCount(tag, { exact: true })]),
    team: asc.team,
    cues,
    montage: asc.getMontage()?.montage,
    effects: sorted(
      asc
        .getEffects()
        .filter(({ effect }) => sight.effects || sentToAll.includes(effect.id))
        .map(({ effect, handle, stacks, level, inhibited }) => [
          effect.id,
          stacks,
          level,
          inhibited,
          describeEffect(asc, handle)!.data,
          describeEffect(asc, handle)!.absorb,
        ]),
    ),
    specs: sight.controls
      ? asc.getAbilities().map(({ handle, ability, level, inputId }) => [handle, ability.id, level, inputId])
      : [],
  };
}

/** The abilities that are running on an ASC, each with the state of its chart. The smite is `serverOnly`. */
export const runningOn = (asc: Asc) =>
  sorted(
    asc
      .getAbilityInstances()
      .filter(({ spec }) => spec.ability.id !== 'smite')
      .map(({ spec, actor }) => [spec.ability.id, actor!.getSnapshot().value]),
  );
