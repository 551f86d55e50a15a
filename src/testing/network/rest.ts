// Brings a game to rest, and then looks for what is stuck, different or left over.
import type { Activation } from '../../asc/state/activation.js';
import { toMicros, toMillis } from '../../kernel/timer.js';
import type { TaskRun } from '../../tasks/task-run.js';
import { grantKey } from '../charts.js';
import { runnersAmong } from '../stuck.js';
import { findDifference, isShared } from './compare.js';
import { activationsIn, type Fault, type Game } from './game.js';
import { LONGEST_STEP } from './join-client.js';
import { leftoversIn } from './leftovers.js';
import { settle } from './steps.js';

/** For how many timers a cast is followed before the two sides are compared, and for how many a fault may take to heal. */
const TIMERS = { followed: 40, toHeal: 300 };
/** For how many steps with no timer set a fault may take to heal. Together they outlast the server's default `replyTimeout`. */
const IDLE_STEPS = 6;
/** How many events a copy that lags may be sent to catch up. */
const MOST_EVENTS = 12;

const hasTimer = (owner: Activation | TaskRun): boolean => !!owner.timers?.length;

/** Whether a cast or a projectile goes on with time alone. */
export function isBusy({ pair, setting }: Game): boolean {
  return Object.values(pair.sides).some(
    (world) =>
      [...world.features.values()].some((feature) => feature.nextMoment() < Infinity) ||
      runningOnTime(activationsIn(world)),
  );

  function runningOnTime(activations: Activation[]): boolean {
    const timed = activations.filter(
      (each) =>
        hasTimer(each) || each.tasks.some((task) => hasTimer(task as TaskRun) || each.world.tickingTasks.has(task)),
    );
    return runnersAmong(timed, setting.options, setting.eventsOfType).length > 0;
  }
}

function findStuck({ pair: { sides }, setting }: Game): Fault | undefined {
  for (const [side, other] of [
    ['server', 'client'],
    ['client', 'server'],
  ] as const) {
    const copies = activationsIn(sides[other]).map(({ spec }) => grantKey(spec));
    for (const activation of activationsIn(sides[side])) {
      const [runner] = runnersAmong([activation], setting.options, setting.eventsOfType);
      const alone = runner && isShared(activation) && !copies.includes(runner.grant);
      if (!runner?.deaf && !alone) continue;
      const why = alone ? `the ${other}'s copy has ended` : 'only a cancel from outside can end it';
      const { ability, asc, state } = runner;
      const message = `Ability "${ability}" on ASC "${asc}" is stuck${state && ` in "${state}"`} on the ${side}: ${why}.`;
      return { kind: 'stuck', message };
    }
  }
  return undefined;
}

function findFault(game: Game): Fault | undefined {
  const { pair, leaks } = game;
  const stuck = findStuck(game);
  if (stuck) return stuck;
  for (const side of ['server', 'client'] as const) {
    const leak = leaks.get(side)!.find();
    if (leak) return { kind: 'leak', message: `On the ${side}: ${leak}` };
  }
  const difference = findDifference(pair);
  if (difference) return { kind: 'desync', message: difference };
  const [leftover] = Object.values(pair.sides).flatMap(leftoversIn);
  return leftover ? { kind: 'leak', message: `At rest, something of the network's is ${leftover}.` } : undefined;
}

/** Lets time pass with no latency, and returns the fault that it does not heal. */
function wait(game: Game): Fault | undefined {
  const { pair, path } = game;
  const [from, start] = [path.length, pair.sides.server.clock.now];
  let fault: Fault | undefined;
  game.take(settle(0));
  for (let timers = 0, idle = 0; !game.fault && !pair.sides.server.destroyed; timers++) {
    if (timers >= TIMERS.followed || !isBusy(game)) {
      fault = findFault(game);
      if (!fault || timers >= TIMERS.toHeal || (pair.nextStep === Infinity && idle++ >= IDLE_STEPS)) break;
    }
    game.take(settle(toMillis(toMicros(Math.min(pair.nextStep, LONGEST_STEP)))));
  }
  // One `settle` takes the same steps, and is one line to read.
  if (path.length > from) path.splice(from, Infinity, settle(toMillis(pair.sides.server.clock.now - start)));
  return fault;
}

/** Sets the game's fault, if it has one at rest. A copy that waits for an event which the other has had is sent it first. */
export function comeToRest(game: Game): void {
  const elsewhere = (code: string): string =>
    code.replace(/^net\.on(Server|Client)/, (_, side) => (side === 'Server' ? 'net.onClient' : 'net.onServer'));
  const owed: string[] = [];
  for (const { code } of game.path.filter(({ kind }) => kind === 'event'))
    if (owed.includes(code)) owed.splice(owed.indexOf(code), 1);
    else owed.push(elsewhere(code));
  let fault = wait(game);
  for (let sent = 0; fault && !game.fault && sent < MOST_EVENTS; sent++) {
    const event = game.steps.find(({ code }) => owed.includes(code));
    if (!event) break;
    owed.splice(owed.indexOf(event.code), 1);
    game.take(event);
    fault = wait(game);
  }
  game.fault ??= fault;
}
