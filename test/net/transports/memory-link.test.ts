import { expect, test } from 'vitest';
import { createMemoryLink, type MemoryLinkOptions } from 'xstate-abilities/net';
import { bytes, record } from './ends.js';

/** Sends one message each `gap` ms, and lists the arrivals. */
function traffic(options: MemoryLinkOptions, gap = 10) {
  const link = createMemoryLink(options);
  const arrivals: { index: number; delay: number }[] = [];
  let now = 0;
  let closedAt: number | undefined;
  link.server.listen({
    message: ([index]) => arrivals.push({ index: index!, delay: now - index! * gap }),
    close: () => (closedAt = now),
  });
  while (now < 200 * gap + 5000) {
    if (now % gap === 0 && now / gap < 200) link.client.send(bytes(now / gap));
    now++;
    link.tick(1);
  }
  return { order: arrivals.map(({ index }) => index), delays: arrivals.map(({ delay }) => delay), closedAt };
}
const all = Array.from({ length: 200 }, (_, index) => index);

test('a message takes exactly the latency, either way, and counts as buffered until then', () => {
  const link = createMemoryLink({ latency: 50 });
  const heard = [record(link.server), record(link.client)];
  link.client.send(bytes(1, 2));
  link.server.send(bytes(3));
  link.tick(49);
  expect([heard, link.client.buffered, link.server.buffered]).toEqual([[[], []], 2, 1]);
  link.tick(1);
  expect([heard, link.client.buffered, link.server.buffered]).toEqual([[['1,2'], ['3']], 0, 0]);
});

test('an option that is undefined has its default', () => {
  expect(new Set(traffic({ latency: undefined, jitter: undefined, seed: undefined }).delays)).toEqual(new Set([1]));
});

test('jitter covers its range, and never changes the order', () => {
  const { delays } = traffic({ latency: 20, jitter: 10 }, 20);
  expect([Math.min(...delays), Math.max(...delays)]).toEqual([21, 30]);
  expect(traffic({ jitter: 300 }).order).toEqual(all);
});

test('the same seed gives the same run, and another seed another', () => {
  const run = (seed: number | string) => traffic({ seed, jitter: 80, stallsPerSecond: 2, disconnectsPerSecond: 0.5 });
  expect(run('a')).toEqual(run('a'));
  expect(run('a')).not.toEqual(run(2));
});

test('a stall holds everything back, and a shorter one does not cut it short', () => {
  const link = createMemoryLink();
  const heard = record(link.server);
  link.stall(100);
  link.stall(10);
  link.client.send(bytes(1));
  link.tick(99);
  expect(heard).toEqual([]);
  link.tick(1);
  expect(heard).toEqual(['1']);
});

test('random stalls delay messages and lose none, and a random disconnect loses the rest', () => {
  const stalled = traffic({ stallsPerSecond: 3 });
  expect(stalled.order).toEqual(all);
  expect(Math.max(...stalled.delays)).toBeGreaterThan(100);
  const { order, closedAt } = traffic({ disconnectsPerSecond: 5 });
  expect(order).toEqual(all.slice(0, Math.ceil((closedAt! - 1) / 10)));
});

test('a lower latency applies to later messages, which still wait their turn', () => {
  const link = createMemoryLink({ latency: 100 });
  const heard = record(link.server);
  link.client.send(bytes(1));
  link.configure({ latency: 0 });
  link.client.send(bytes(2));
  link.tick(99);
  expect(heard).toEqual([]);
  link.tick(1);
  expect(heard).toEqual(['1', '2']);
});

test('a close arrives once, behind what was sent, and only at the other end', () => {
  const link = createMemoryLink();
  const heard = [record(link.server), record(link.client)];
  link.client.send(bytes(1));
  link.client.close();
  link.client.close();
  link.client.send(bytes(2));
  link.server.send(bytes(3));
  link.tick(1);
  expect(heard).toEqual([['1', 'close'], []]);
});

test('a disconnect loses what is on its way, and tells each end once, even one that listens later', () => {
  const link = createMemoryLink();
  const heard = record(link.server);
  link.client.send(bytes(1));
  link.disconnect();
  link.disconnect();
  link.tick(1);
  expect([heard, record(link.client), link.client.buffered]).toEqual([['close'], ['close'], 0]);
});

test('a message waits for a listener, and is a copy', () => {
  const link = createMemoryLink();
  const reused = Buffer.from([1]);
  link.client.send(reused);
  reused[0] = 2;
  link.tick(1);
  const heard = record(link.server);
  link.tick(0);
  expect(heard).toEqual(['1']);
});

test('bad options are named', () => {
  expect(() => createMemoryLink({ latency: -1 })).toThrow(/latency/);
  expect(() => createMemoryLink({ seed: NaN })).toThrow(/seed/);
  expect(() => createMemoryLink().configure({ lag: 1 } as never)).toThrow(/lag/);
  expect(() => createMemoryLink().tick(NaN)).toThrow(/the step/);
});
