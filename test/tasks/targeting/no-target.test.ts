import { expect, test } from 'vitest';
import { lineTrace, unitTarget, waitTargetData } from 'xstate-abilities';
import { actors, aim, at, location, runTask, wall } from './arena.js';

const targeter = unitTarget({ range: 10 });
const sceneryAt = (x: number) => [{ kind: 'hit', point: { x, y: 0 }, normal: { x: -1, y: 0 } }];

test('with nobody under the aim, the preview is not valid and names nobody', () => {
  expect(aim(targeter).preview).toMatchObject({ targets: [], valid: false });
});

test.each([
  ['noTarget', { targeter, produceOnServer: true }, undefined],
  ['malformed', { targeter }, [actors(7)]],
  ['invalid', { targeter }, [actors()]],
  ['invalid', { targeter }, [actors('orc'), actors('orc')]],
  ['outOfReach', { targeter: lineTrace({ range: 2 }) }, [location(2.5)]],
  ['missed', { targeter: lineTrace({ range: 10 }) }, sceneryAt(1)],
])('a server gives the reason %s (%#)', (expected, input, data) => {
  const { me, receive } = runTask(waitTargetData, input, { side: 'server', spatial: wall, bodies: { orc: at(0, 5) } });
  const reasons: string[] = [];
  me.on('target.refused', ({ reason }) => reasons.push(reason));
  receive([false, data]);
  expect(reasons).toEqual([expected]);
});

test('a client whose last confirm finds nobody tells its server, whose task ends without a cancel', () => {
  const [client, server] = (['client', 'server'] as const).map((side) =>
    runTask(waitTargetData, { targeter, confirmation: 'custom' }, { side }),
  );
  client!.ability.confirmTaskByInstanceName('task', true);
  expect(client!.signals).toEqual(['end']);
  server!.receive('end');
  expect([server!.types(), server!.errors, server!.world.stats().tasks]).toEqual([[], [], 0]);
});
