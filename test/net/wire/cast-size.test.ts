import { expect, test } from 'vitest';
import { lineTrace } from 'xstate-abilities';
import { bolt, damage, vitals } from '../../../bench/bolt.js';
import { createStage } from '../stage.js';

function avatarOf(id: string) {
  const side = id === 'player0' ? 0 : 1;
  return { position: { x: side * 4 + 0.1, y: 0.1 }, aim: { x: 4.1 - side * 4, y: 0.1 }, radius: 0.5 };
}

// The budget is 50 up and 80 down. With rewinding, the second also has two pings and their pongs.
test.each([
  { rewind: 0, up: 42, down: 69 },
  { rewind: 400, up: 48, down: 77 },
])('with rewind $rewind, a predicted cast with one target takes $up bytes up and $down down', ({ rewind, ...size }) => {
  const { world, join, run } = createStage([vitals, damage, bolt, lineTrace], { rewind, step: 50 });
  const [caster, victim] = ['player0', 'player1'].map((id) =>
    world.createAsc({ id, attributes: [vitals], avatar: avatarOf(id) }),
  );
  caster!.giveAbility(bolt);
  const { up, down, asc } = join(['player0'], { link: { latency: 0 }, connect: { avatarOf } });
  run(1000);
  up.bytes = down.bytes = 0;
  asc('player0').tryActivateAbility(bolt);
  run(1000);
  expect([victim!.getAttribute('health'), asc('player1').getAttribute('health')]).toEqual([999_990, 999_990]);
  expect({ up: up.bytes, down: down.bytes }).toEqual(size);
});
