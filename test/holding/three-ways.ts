import { expect } from 'vitest';
import {
  createWorld,
  defineAttributes,
  restoreWorld,
  type AnyDefinition,
  type Asc,
  type AscEvent,
  type World,
} from 'xstate-abilities';
import { createStage } from '../net/stage.js';

export const stats = defineAttributes({ health: 1000, mana: { base: 100, min: 0 }, armour: 0, haste: 0 });

export const ways = ['alone', 'with a client at 100 ms', 'through a save at every step'] as const;
export type Way = (typeof ways)[number];

/**
 * A hero at the origin, and others at these distances, played in one of three ways. `asc` is the authority's, and
 * `player` is where the hero's buttons are. What the player does reaches the authority `lag` later.
 */
export function play(way: Way, definitions: AnyDefinition[], others: Record<string, number> = { orc: 2 }) {
  const all = [stats, ...definitions];
  const stage = way === 'with a client at 100 ms' ? createStage(all) : undefined;
  let world = stage?.world ?? createWorld({ definitions: all });
  for (const [id, x] of Object.entries({ hero: 0, ...others }))
    world.createAsc({ id, attributes: [stats], avatar: { position: { x, y: 0 } } });
  const client = stage?.join(['hero']);
  const asc = (id = 'hero') => world.getAsc(id)!;
  const player = () => client?.asc('hero') ?? asc();
  for (const each of definitions)
    if ('kind' in each && each.kind === 'ability')
      asc().giveAbility(each as never, { inputId: each.id, dynamicTags: [`Input.${each.id}`] });
  stage?.run(1000);
  const start = player().world.now;

  /** What the player has seen of abilities, and when. */
  const story: string[] = [];
  function listen(to: Asc) {
    const tell = (what: string) => story.push(`${to.world.now - start} ${what}`);
    to.on('ability.activated', ({ ability }) => tell(ability.id));
    to.on('ability.failed', ({ ability, reason }) => tell(`${ability?.id} failed: ${reason}`));
  }
  listen(player());

  function reload(from: World) {
    const saved = JSON.parse(JSON.stringify(from.save()));
    world = restoreWorld(saved, { definitions: all, avatars: (id) => from.getAsc(id)!.avatar });
    expect(world.save()).toEqual(saved);
    listen(player());
  }

  function run(ms: number) {
    if (stage) return stage.run(ms);
    for (let left = ms; left > 0; left -= 250) {
      if (way === 'through a save at every step') reload(world);
      world.tick(Math.min(left, 250));
    }
  }

  return {
    asc,
    player,
    story,
    run,
    lag: stage ? 50 : 0,
    runTo: (ms: number) => run(start + ms - player().world.now),
    /** Long enough for both sides to hear of each other. */
    settle: () => run(stage ? 150 : 0),
    move: (id: string, x: number) => world.spatial.move(asc(id), { x, y: 0 }),
  };
}

export function count(asc: Asc, type: AscEvent['type']) {
  const seen = { times: 0 };
  asc.on(type, () => seen.times++);
  return seen;
}
