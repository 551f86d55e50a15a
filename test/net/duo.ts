import { defineAttributes, type AbilityDefinition, type AnyDefinition, type Asc, type World } from 'xstate-abilities';
import type { MemoryLinkOptions } from 'xstate-abilities/net';
import { createStage } from './stage.js';

export const vitals = defineAttributes({
  health: { base: 100, min: 0, max: 100 },
  mana: { base: 100, min: 0 },
  stamina: { base: 95, min: 0, max: 100 },
  speed: { base: 500, min: 150, max: 1000 },
  gold: { base: 7, replication: 'owner' },
  secret: { base: 1, replication: 'none' },
});

/** A server with a hero and an orc, the hero's client and an onlooker, all settled. One way takes 50 ms. */
export function createDuo(
  definitions: AnyDefinition[],
  options: Parameters<typeof createStage>[1] & {
    link?: MemoryLinkOptions;
    replication?: 'full' | 'mixed' | 'minimal';
  } = {},
) {
  const { link, replication, ...rest } = options;
  const stage = createStage([vitals, ...definitions], rest);
  const hero = stage.world.createAsc({ id: 'hero', attributes: [vitals], replication });
  const orc = stage.world.createAsc({ id: 'orc', attributes: [vitals] });
  const player = stage.join(['hero'], { link });
  const onlooker = stage.join([], { link });
  for (const each of definitions)
    if ('kind' in each && each.kind === 'ability') hero.giveAbility(each as AbilityDefinition, { inputId: each.id });
  stage.run(1000);
  return { ...stage, hero, orc, player, onlooker, mine: player.asc('hero'), theirs: onlooker.asc('hero') };
}

export function valuesOf(asc: Asc, attribute: string) {
  const seen: number[] = [];
  asc.on('attribute.changed', (event) => event.attribute === attribute && seen.push(event.to));
  return seen;
}

export function countsOf(asc: Asc, tag: string) {
  const seen: number[] = [];
  asc.on('tag.changed', ({ count }) => seen.push(count), { tag });
  return seen;
}

export function cuesOf(world: World) {
  const seen: string[] = [];
  world.onCue('GameplayCue', ({ event, tag }) => seen.push(`${tag.slice('GameplayCue.'.length)} ${event}`));
  return seen;
}

export function storyOf(asc: Asc) {
  const seen: string[] = [];
  asc.on('ability.activated', ({ ability }) => seen.push(`${ability.id} activated`));
  asc.on('ability.ended', ({ ability, cancelled }) => seen.push(`${ability.id} ${cancelled ? 'cancelled' : 'ended'}`));
  asc.on('ability.failed', ({ ability, reason }) => seen.push(`${ability?.id} failed: ${reason}`));
  return seen;
}
