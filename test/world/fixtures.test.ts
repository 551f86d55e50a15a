// These files were written by the first release. They must load for good, so never make them again.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { replay, restoreWorld } from 'xstate-abilities';
import { createCampaign, makeMove, playOpening } from './campaign.js';
import { observe, rollsOf } from './twins.js';

const fixture = (name: string): unknown =>
  JSON.parse(readFileSync(new URL(`../fixtures/saves/${name}`, import.meta.url), 'utf8'));

test('a version 1 save carries on like the world that it was made from', () => {
  const { world, options } = createCampaign();
  playOpening(world);
  const restored = restoreWorld(fixture('save-v1.json'), options);
  for (const roll of rollsOf('after the save', 40)) {
    expect(observe(restored)).toEqual(observe(world));
    makeMove(world, roll);
    makeMove(restored, roll);
  }
});

test('a version 1 recording replays to its end without diverging', () => {
  const { world, options } = createCampaign();
  playOpening(world);
  for (const roll of rollsOf('recording', 60)) makeMove(world, roll);
  const played = replay(fixture('recording-v1.json'), options);
  played.seek(played.endsAt);
  expect(played.divergence).toBeUndefined();
  expect(observe(played.world)).toEqual(observe(world));
});
