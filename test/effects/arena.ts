import { createWorld, defineAttributes, defineEffect } from 'xstate-abilities';
import type { Asc, AttributeConfig, EffectConfig, Magnitude, Modifier, World, WorldOptions } from 'xstate-abilities';

/** A world with two ASCs that have the same attributes. */
export function arena(attributes: Record<string, number | AttributeConfig> = { x: 100 }, options?: WorldOptions) {
  const world = createWorld(options);
  const set = defineAttributes(attributes);
  const [asc, source] = ['target', 'source'].map((id) => world.createAsc({ id, attributes: [set] })) as [Asc, Asc];
  return { world, asc, source };
}

type Config = Partial<EffectConfig>;
export const mod = (op: Modifier['op'], magnitude: Magnitude, attribute = 'x'): Modifier => ({
  attribute,
  op,
  magnitude,
});
export const add = (magnitude: Magnitude, attribute = 'x') => mod('add', magnitude, attribute);
export const effect = (config: Config) => defineEffect({ id: 'test', ...config });
export const lasting = (config: Config) => effect({ duration: 'infinite', ...config });
export const instant = (...modifiers: Modifier[]) => effect({ modifiers });
export const held = (...modifiers: Modifier[]) => lasting({ modifiers });

/** Fills with the times at which an attribute changes, or an effect goes. */
export function timesOf(asc: Asc, type: 'attribute.changed' | 'effect.removed' | 'effect.stackChanged') {
  const times: number[] = [];
  asc.on(type, () => times.push(asc.world.now));
  return times;
}

export function cueLog(world: World) {
  const log: string[] = [];
  world.onCue('GameplayCue', ({ event }) => log.push(event));
  return log;
}
