import type { WorldState } from '../../world/world-state.js';
import { grantKey } from '../charts.js';
import type { ExploreOptions } from '../explore-types.js';
import { movesIn, type EventsOfType, type Move } from '../moves.js';
import { LONGEST_STEP, type Pair } from './join-client.js';

/** One thing that can be done to a server and its client. It holds nothing of any one pair. */
export interface Step {
  readonly code: string;
  /** An `event` is one for a chart or a trigger, and `other` is a press, a cancel or a move of the game's own. */
  readonly kind: 'delivery' | 'time' | 'event' | 'other';
  readonly side?: 'server' | 'client';
  /** The grant that it is about, if it is about one. */
  readonly grant?: string | undefined;
  run(pair: Pair): void;
}

export const toServer: Step = {
  code: 'net.deliverToServer();',
  kind: 'delivery',
  run: (pair) => pair.deliverToServer(),
};
export const toClient: Step = {
  code: 'net.deliverToClient();',
  kind: 'delivery',
  run: (pair) => pair.deliverToClient(),
};
export const tick = (ms: number): Step => ({ code: `net.tick(${ms});`, kind: 'time', run: (pair) => pair.tick(ms) });
export const settle = (ms: number): Step => ({
  code: `net.settle(${ms || ''});`,
  kind: 'time',
  run: (pair) => pair.settle(ms),
});

/** The ASC and the method that a move calls. A move of the game's own has neither. */
function callOf({ type }: Move): { asc?: string; method?: string } {
  const [, id, method] = /^world\.getAsc\(("(?:[^"\\]|\\.)*")\)\?\.(\w+)/.exec(type) ?? [];
  return id && method ? { asc: JSON.parse(id) as string, method } : {};
}

const isEvent = (move: Move): boolean => ['sendGameplayEvent', 'getAbilityInstances'].includes(callOf(move).method!);

/** A trigger fires on one side only, so its event is not tried on the other. */
function isHeard({ ascs, side }: WorldState, move: Move): boolean {
  if (!isEvent(move)) return true;
  const spec = [...ascs.values()].flatMap(({ specs }) => specs).find((each) => grantKey(each) === move.grant);
  return !spec || spec.activations.length > 0 || side.firesTriggers(spec);
}

function stepOn(side: 'server' | 'client', move: Move): Step {
  const method = side === 'server' ? 'onServer' : 'onClient';
  // Texts are matched whole, since one may hold a semicolon.
  const [, call, comment] = /^((?:"(?:[^"\\]|\\.)*"|[^";])*);(.*)$/s.exec(move.type)!;
  return {
    code: `net.${method}((world) => ${call});${comment}`,
    kind: isEvent(move) ? 'event' : 'other',
    side,
    grant: move.grant,
    run: (pair) => pair[method]((world) => move.run(world)),
  };
}

/** Every step that could change a pair as it is now. Events do not travel, so the game sends them on either side. */
export function stepsIn(pair: Pair, options: ExploreOptions, eventsOfType: EventsOfType): Step[] {
  const { sides, ends, controls, nextStep } = pair;
  if (sides.server.destroyed) return [];
  const isPlayers = (move: Move): boolean => controls.includes(callOf(move).asc!);
  const isGames = (move: Move): boolean =>
    !move.type.startsWith('world.tick(') &&
    (!isPlayers(move) || isEvent(move) || callOf(move).method === 'cancelAbility');
  const deliveries = [
    ...(ends.client.sent.length > 0 ? [toServer] : []),
    ...(ends.server.sent.length > 0 ? [toClient] : []),
  ];
  // While a message is on its way, time that passes is latency. It stops for a message that is a whole step late.
  const overdue = Object.values(ends).some(({ sent }) => sent[0] && pair.client.now - sent[0].at >= LONGEST_STEP);
  const ms = deliveries.length > 0 ? Math.min(nextStep, LONGEST_STEP) : nextStep;
  const steps = [
    ...deliveries,
    ...movesIn(sides.client, options, eventsOfType)
      .filter((move) => isPlayers(move) && isHeard(sides.client, move))
      .map((move) => stepOn('client', move)),
    ...movesIn(sides.server, options, eventsOfType)
      .filter((move) => isGames(move) && isHeard(sides.server, move))
      .map((move) => stepOn('server', move)),
    ...(overdue || ms === Infinity || options.skip?.(`world.tick(${ms});`) ? [] : [tick(ms)]),
  ];
  return [...new Map(steps.map((step) => [step.code, step])).values()];
}
