import { expect, test } from 'vitest';
import { createWorld } from 'xstate-abilities';
import { explore } from 'xstate-abilities/testing';
import { createArena } from '../../examples/arena/rules/match.js';
import { files, load } from '../mechanics/scenario.js';

/** For a longer search: EXPLORE_STATES=1000 */
const maxStates = Number(process.env.EXPLORE_STATES ?? 4);
const timeout = 5000 + maxStates * 200;

test.each([...files.keys()].filter((name) => name !== 'common'))(
  'the mechanic %s holds up over the network',
  (name) => {
    const rules = load(['common', name, ...(name === 'deflect' ? ['skillshot'] : [])]);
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
    const { failure, coverage } = explore({ create, network: true, maxStates });
    expect(failure?.message).toBeUndefined();
    expect(coverage.network).toMatchObject({ controls: ['hero'], walks: maxStates / 4 });
  },
  timeout,
);

test(
  "the arena's rules hold up over the network",
  () => {
    const { failure, coverage } = explore({ create: () => createArena().server, network: true, maxStates });
    expect(failure?.message).toBeUndefined();
    expect(coverage.network).toMatchObject({ controls: ['player'], castAlone: 6 });
  },
  timeout,
);
