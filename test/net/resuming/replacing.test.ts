import { expect, test } from 'vitest';
import { createStage } from '../stage.js';

test('of two connections accepted for one ASC, one from inside the close that the other causes, the later has it', () => {
  const { world, clients, join, run } = createStage([]);
  world.createAsc({ id: 'hero' });
  join(['hero'], { accept: { onClose: () => void join(['hero']) } });
  run(200);
  join(['hero'], { connect: { onClose() {} } });
  run(200);
  const [first, later, earlier] = clients.map(({ connection }) => connection);
  expect([first!.status, earlier!.status, later!.status]).toEqual(['closed', 'closed', 'connected']);
  expect(earlier!.closeReason).toBe('Another connection took control of "hero".');
});
