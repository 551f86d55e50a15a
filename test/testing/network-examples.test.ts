import { expect, test } from 'vitest';
import { createWorld, type World } from 'xstate-abilities';
import { explore } from 'xstate-abilities/testing';
import { parse } from 'yaml';
import { createArena } from '../../examples/arena/game/arena.js';
import { readRules } from '../../examples/arena/game/read-rules.js';
import { files, load } from '../mechanics/scenario.js';

/** For a longer search: EXPLORE_STATES=1000 */
const maxStates = Number(process.env.EXPLORE_STATES ?? 4);
const maxDepth = process.env.EXPLORE_STATES ? 12 : 6;
const timeout = 5000 + maxStates * 200;

test.each([...files.keys()].filter((name) => name !== 'common'))(
  'the mechanic %s holds up over the network',
  (name) => {
    const rules = load(['common', name]);
    function create() {
      const world = createWorld({ definitions: rules.all });
      for (const [id, team, x] of [
        ['hero', 'blue', 0],
        ['foe', 'red', 2],
      ] as const) {
        const avatar = { position: { x, y: 0 }, aim: { x: 2 - x, y: 0 }, radius: 0.5 };
        const asc = world.createAsc({ id, team, avatar, attributes: Object.values(rules.attributes) });
        // An effect grants `sendBack`, for a moment.
        for (const ability of Object.values(rules.abilities))
          if (ability.id !== 'sendBack') asc.giveAbility(ability, { inputId: ability.id });
      }
      return world;
    }
    const applying = (id: string) => (world: World) =>
      world.getAsc('hero')!.applyEffect(rules.effects[id]!, { setByCaller: { duration: 300, amount: 5, armour: 5 } });
    // What the mechanic wears for good, such as an item's bonus, is put on by a move.
    const worn = (parse(files.get(name)!).effects ?? []).filter(({ duration }: any) => duration === 'infinite');
    const moves = Object.fromEntries(['stun', ...worn.map(({ id }: any) => id)].map((id) => [id, applying(id)]));
    const { failure, coverage } = explore({ create, moves, network: true, maxStates, maxDepth });
    expect(failure?.message).toBeUndefined();
    expect(coverage.network).toMatchObject({ controls: ['hero'], walks: maxStates / 4 });
  },
  timeout,
);

test(
  "the arena's rules hold up over the network",
  () => {
    const rules = readRules();
    const create = () => createArena(rules).server;
    const { failure, coverage } = explore({ create, network: true, maxStates, maxDepth });
    expect(failure?.message).toBeUndefined();
    expect(coverage.network).toMatchObject({ controls: ['player'], castAlone: 6 });
  },
  timeout,
);
