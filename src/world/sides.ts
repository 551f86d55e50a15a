// The two sides that a world can be on by itself. `serve` and `connect` replace them with their own.
import type { Side } from '../asc/state/side.js';
import { applyOnAuthority, refused } from '../effects/apply-effect.js';
import { holdCue, playCue } from '../effects/cues.js';
import { expireOnAuthority } from '../effects/effect-timing.js';
import { removeStacks } from '../effects/remove-effect.js';

/** Single player, or a server's world before it is served: everything is decided here. */
export const standalone: Side = {
  decidesEffects: true,
  decidesSpecs: true,
  changesGame: true,
  mayApply: () => true,
  applyEffect: applyOnAuthority,
  removeEffect: (effect, stacks) => (removeStacks(effect, stacks), true),
  expire: expireOnAuthority,
  controlOf: () => 'local',
  firesTriggers: () => true,
  route: () => 'here',
  forward() {},
  begin: (activation, _request, start) => start(activation),
  executeCue: (asc, tag, parameters) => playCue(asc, tag, parameters),
  holdCue: (asc, tag, parameters) => holdCue(asc, tag, parameters, false),
};

/** A client that has yet to connect. It has no effects or abilities, and decides nothing but its own cues. */
export const unconnectedClient: Side = {
  ...standalone,
  decidesEffects: false,
  decidesSpecs: false,
  changesGame: false,
  mayApply: () => false,
  applyEffect: () => refused('network'),
  controlOf: () => 'simulated',
};
