import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createWorld } from 'xstate-abilities';
import { connect, createMemoryLink } from 'xstate-abilities/net';
import { createStage } from '../stage.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function createMatch(silenceTimeout?: number) {
  const stage = createStage([], { silenceTimeout });
  const { link, accepted, connection, world: client } = stage.join();
  stage.run(500);
  /** Real time passes, and the link delivers. */
  function wait(ms: number, each?: () => void): void {
    for (let time = 0; time < ms; time += 100) {
      vi.advanceTimersByTime(100);
      each?.();
      link.tick(100);
    }
  }
  return { ...stage, link, client, connection, wait, reasons: () => [accepted.closeReason, connection.closeReason] };
}

const open = [undefined, undefined];

test('a silent link is closed on both sides with that reason, and leaves no timer', () => {
  const { link, wait, reasons } = createMatch(2000);
  link.stall(1e9);
  wait(2000);
  expect(reasons()).toEqual(open);
  wait(500);
  expect([...reasons(), vi.getTimerCount()]).toEqual([...Array(2).fill('The link was silent for 2000 ms.'), 0]);
});

test('a shorter stall closes nothing', () => {
  const { link, wait, reasons } = createMatch(2000);
  link.stall(1500);
  wait(5000);
  expect(reasons()).toEqual(open);
});

test('a paused game stays connected for longer than its allowance of requests would last', () => {
  const { wait, reasons } = createMatch(400);
  wait(200_000);
  expect(reasons()).toEqual(open);
});

test('a hidden tab stays connected while the server plays on', () => {
  const { world, wait, reasons } = createMatch(2000);
  wait(30_000, () => world.tick(100));
  expect(reasons()).toEqual(open);
});

test('a turn-based game stays connected when its clocks leap', () => {
  const { world, client, wait, reasons } = createMatch(2000);
  for (let turn = 0; turn < 5; turn++) {
    for (let round = 0; round < 10; round++) for (const side of [world, client]) side.tick(60_000);
    wait(10_000);
  }
  expect(reasons()).toEqual(open);
});

test('without the option there is no timer, and silence closes nothing', () => {
  const { link, wait, reasons } = createMatch();
  link.stall(1e9);
  wait(60_000);
  expect([...reasons(), vi.getTimerCount()]).toEqual([...open, 0]);
});

test('a handshakeTimeout that no timer can hold is refused', () => {
  expect(() => createStage([]).join([], { connect: { handshakeTimeout: 1e10 } })).toThrow(
    /handshakeTimeout must be from 100/,
  );
});

test('a client gives up on a hello that is not answered within its handshakeTimeout', () => {
  const heard: string[] = [];
  const { client } = createMemoryLink();
  connect(createWorld({ role: 'client' }), client, { handshakeTimeout: 3000, onClose: (why) => heard.push(why) });
  vi.advanceTimersByTime(2999);
  expect(heard).toEqual([]);
  vi.advanceTimersByTime(1);
  expect(heard).toEqual(['The server did not answer within 3000 ms.']);
});

test('an answer or a close ends the wait for the hello', () => {
  const { join, run } = createStage([]);
  const options = { connect: { handshakeTimeout: 3000 } };
  const { connection } = join([], options);
  join([], options).connection.close();
  run(200);
  expect([connection.status, vi.getTimerCount()]).toEqual(['connected', 0]);
});
