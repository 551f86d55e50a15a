import { equal } from 'node:assert/strict';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  forkWorld,
  restoreWorld,
  setupAbility,
  waitDelay,
  type World,
} from 'xstate-abilities';
import { ratio, type Row } from './report.js';
import { busyWorld, check, definitions } from './saving.js';
import { timeTogether, type Work } from './timing.js';
import { yardstick } from './yardstick.js';

const ASCS = 10;
/** Enough that the warm-up rounds get the code compiled, even on a busy machine. */
const COPIES = 100;

const mana = defineAttributes({ mana: 50 });
const bolt = defineAbility({
  id: 'bolt',
  cost: { mana: 20 },
  cooldown: 4000,
  machine: setupAbility({ actors: { waitDelay } }).createMachine({
    initial: 'casting',
    states: {
      casting: { entry: 'commit', invoke: { src: 'waitDelay', input: { ms: 1000 }, onDone: 'done' } },
      done: { type: 'final' },
    },
  }),
});

/** Each ASC is in mid-cast, with one task and a cooldown. */
function castingWorld(): World {
  const world = createWorld();
  for (let made = 0; made < ASCS; made++) {
    const asc = world.createAsc({ attributes: [mana] });
    asc.tryActivateAbility(asc.giveAbility(bolt));
  }
  world.tick(400);
  return world;
}

function checkCasting(world: World): void {
  world.tick(599);
  equal(world.stats().activeAbilities, ASCS);
  world.tick(1);
  equal(world.stats().activeAbilities, 0);
}

function copying(world: World, copy: (world: World) => World, checkCopy: (copy: World) => void): Work {
  let latest: World;
  return {
    operations: COPIES,
    pass() {
      for (let made = 0; made < COPIES; made++) latest = copy(world);
    },
    check: () => checkCopy(latest),
  };
}

export function measureForks(): Row[] {
  const reload = (world: World): World => restoreWorld(world.save(), { definitions: [...definitions, mana, bolt] });
  const checkBusy = (world: World): void => check(world, ASCS);
  // The two ways share much code, which a game that only forks does not have to compile for both. So the forks go first.
  const forks = timeTogether({
    yardstick: yardstick(1000),
    casting: copying(castingWorld(), forkWorld, checkCasting),
    busy: copying(busyWorld(ASCS), forkWorld, checkBusy),
  });
  const reloads = timeTogether({
    yardstick: yardstick(1000),
    casting: copying(castingWorld(), reload, checkCasting),
    busy: copying(busyWorld(ASCS), reload, checkBusy),
  });
  return [
    ratio('fork, a task and a cooldown each', forks.casting, forks.yardstick, 'B', 4),
    ratio('save and restore of those', reloads.casting, reloads.yardstick, 'B'),
    ratio('fork, two tasks and three effects each', forks.busy, forks.yardstick, 'B', 4),
    ratio('save and restore of those', reloads.busy, reloads.yardstick, 'B'),
  ];
}
