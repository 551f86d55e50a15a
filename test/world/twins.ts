import { expect } from 'vitest';
import { createWorld, restoreWorld, type AscEvent, type RestoreOptions, type World } from 'xstate-abilities';

export const throughJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));

export function rollsOf(seed: number | string, count: number) {
  const dice = createWorld({ seed });
  return Array.from({ length: count }, () => dice.random());
}

const plain = (value: unknown) =>
  JSON.stringify(value, (_, item) => (item?.kind && item.parts ? `${item.kind} ${item.id}` : item));

/** What a game can see of a world, read without the code that saves. */
export function observe(world: World) {
  const { listeners: _listeners, ...stats } = world.stats();
  const ascs = world.getAscs().map((asc) => ({
    id: asc.id,
    attributes: Object.keys(asc.getAttributes()).map((name) => asc.explainAttribute(name)),
    tags: asc.getTags().names.map((tag) => [tag, asc.getTagCount(tag), asc.explainTag(tag)]),
    effects: asc.getEffects(),
    abilities: asc
      .getAbilities()
      .map((spec) => [spec, asc.explainActivation(spec.handle), asc.getCharges(spec.handle)]),
    running: asc.getAbilityInstances().map(({ actor, event }) => {
      const { value, context, children } = actor!.getSnapshot();
      return [actor!.id, value, { ...context, ability: undefined }, Object.keys(children), event];
    }),
    rest: [asc.getMontage(), asc.getCameraMode(), asc.getTargetPreviews(), world.spatial.positionOf(asc)],
  }));
  return JSON.parse(plain({ now: world.now, stats, ascs }));
}

const types: AscEvent['type'][] = [
  'ability.given',
  'ability.removed',
  'ability.activated',
  'ability.committed',
  'ability.failed',
  'ability.ended',
  'attribute.changed',
  'tag.changed',
  'effect.applied',
  'effect.removed',
  'effect.stackChanged',
  'gameplay.event',
  'montage.started',
  'montage.stopped',
];

export function eventsDuring(world: World, step: (world: World) => unknown) {
  const log: string[] = [];
  const listeners = world
    .getAscs()
    .flatMap((asc) => types.map((type) => asc.on(type, (event) => log.push(`${world.now} ${asc.id} ${plain(event)}`))));
  log.push(plain(step(world)));
  for (const listener of listeners) listener.unsubscribe();
  return log;
}

/** Gives two worlds the same steps, and rebuilds the second from JSON before each. Returns how many events they sent. */
export function expectTwins(
  steady: World,
  twin: World,
  options: (twin: World) => RestoreOptions,
  steps: ((world: World) => unknown)[],
) {
  let events = 0;
  for (const step of steps) {
    twin = restoreWorld(throughJson(twin.save()), options(twin));
    const log = eventsDuring(steady, step);
    expect(eventsDuring(twin, step)).toEqual(log);
    expect(observe(twin)).toEqual(observe(steady));
    expect(twin.save()).toEqual(steady.save());
    events += log.length - 1;
  }
  return events;
}
