import { deepEqual, equal, ok } from 'node:assert/strict';
import {
  createWorld,
  defineAbility,
  defineProjectile,
  getProjectiles,
  indexSpatial,
  launchProjectile,
  type Vector,
  type World,
} from 'xstate-abilities';
import { attributes, damage } from './fighters.js';
import { count, ratio, type Row } from './report.js';
import { timeTogether, type Work } from './timing.js';
import { yardstick } from './yardstick.js';

const FRAME = 1000 / 60;
/** The area for each body, so that a crowd ten times the size is no denser. */
const ROOM = 100;

/** Bodies of two teams, spread over a square. `walk` moves each one a little, as a game does between two ticks. */
function createCrowd(bodies: number): { world: World; somewhere: () => Vector; walk: () => void } {
  const world = createWorld({ seed: 1 });
  const side = Math.sqrt(bodies * ROOM);
  const somewhere = () => ({ x: world.random() * side, y: world.random() * side });
  const avatars = Array.from({ length: bodies }, (_, at) => {
    const avatar = { position: somewhere(), radius: 0.5 };
    world.createAsc({ avatar, team: at % 2, attributes: [attributes] });
    return avatar;
  });
  let stride = 0.05;
  function walk(): void {
    stride = -stride;
    for (const { position } of avatars) position.x += stride;
  }
  return { world, somewhere, walk };
}

/** One tick, with its hits, and the launches that make up for the projectiles that ended in it. */
function ticks(projectiles: number, bodies: number): Work {
  const { world, somewhere, walk } = createCrowd(bodies);
  const bolt = defineProjectile({
    id: 'bolt',
    speed: 20,
    radius: 0.5,
    range: 60,
    filter: { relation: 'enemy' },
    effects: [damage],
  });
  let [missing, hits] = [projectiles, 0];
  const volley = defineAbility({
    id: 'volley',
    activate(ability) {
      for (; missing > 0; missing--) launchProjectile(ability, bolt, { from: somewhere(), to: somewhere() });
    },
  });
  const caster = world.getAscs()[0]!;
  caster.on('gameplay.event', ({ tag }) => (tag === 'Projectile.Ended' ? missing++ : hits++));
  caster.giveAbility(volley);
  return {
    operations: 1,
    pass() {
      caster.tryActivateAbility(volley);
      walk();
      world.tick(FRAME);
    },
    check(passes) {
      equal(getProjectiles(world).length + missing, projectiles);
      ok(hits > (passes * projectiles) / 1000, 'Too few projectiles hit anything.');
    },
  };
}

/** A frame's area queries among bodies that have all moved, so that an index has to be built again. */
function queries(times: number, bodies: number, indexed: boolean): Work & { answers(): string[][] } {
  const { world, somewhere, walk } = createCrowd(bodies);
  const centers = Array.from({ length: times }, somewhere);
  if (indexed) indexSpatial(world);
  let found = 0;
  return {
    operations: 1,
    pass() {
      walk();
      world.tick(FRAME);
      for (const center of centers) found += world.spatial.overlap(center, 10).length;
    },
    check: (passes) => ok(found > passes * times, 'The queries found too little.'),
    answers: () => centers.map((center) => world.spatial.overlap(center, 10).map(({ id }) => id)),
  };
}

export function measureProjectiles(): Row[] {
  const flying = timeTogether({ B: yardstick(1000), small: ticks(500, 100), large: ticks(5000, 1000) });
  const [scan, index] = [queries(1000, 10_000, false), queries(1000, 10_000, true)];
  deepEqual(index.answers(), scan.answers());
  const asking = timeTogether({ scan, index, small: queries(100, 1000, true) });
  return [
    ratio(`a tick with ${count(5000)} projectiles among ${count(1000)} bodies`, flying.large, flying.B, 'B', 80),
    ratio('the same, against a tenth of both', flying.large, flying.small, '×', 15),
    {
      ...ratio(
        `${count(1000)} queries among ${count(10_000)} moving bodies, indexed against scanned`,
        asking.index,
        asking.scan,
        '%',
        1,
      ),
      value: (100 * asking.index) / asking.scan,
    },
    ratio('the same indexed, against a tenth of both', asking.index, asking.small, '×', 15),
  ];
}
