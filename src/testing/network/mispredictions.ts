// Casts each of the player's abilities alone over a short, steady link, to find one that can never be predicted.
import type { Activation } from '../../asc/state/activation.js';
import { ServerTwin } from '../../net/server/server-twin.js';
import { grantKey } from '../charts.js';
import { activationsIn, Game, type Setting } from './game.js';
import { LONGEST_STEP } from './join-client.js';
import { isBusy } from './rest.js';
import { settle, tick, type Step } from './steps.js';

/** How long a player takes between two inputs, and how long the first request is on its way, in milliseconds. */
const REACTION = 50;
/** For how many inputs and timers one cast is followed. */
const MOST_STEPS = 40;

const LATE_COMMIT =
  'it commits outside a prediction window, so its cost and cooldown show a round trip late. Commit in the first step or right after an input, or put waitNetSync with wait: "server" before the commit.';
const REJECTED = 'Make both sides decide by replicated state, or give it netExecution: "serverInitiated".';
const TIMED_OUT =
  'one copy waits for the other until it times out. Make both copies pass the same waitNetSync and targeting tasks.';

function hasPrice({ rules, world }: Activation): boolean {
  const cools = rules.cooldowns.length > 0 && rules.cooldownStarts !== 'end' && !world.ignoreCooldowns;
  return cools || (!world.ignoreCosts && !!(rules.cost ?? rules.charges));
}

/** Calls back with each way in which the casts of a grant go wrong, and with undefined for a payment that was predicted. */
function watchCasts({ pair: { sides } }: Game, grant: string, note: (problem: string | undefined) => void): void {
  const { server, client } = sides;
  const paid = new Set<Activation>();
  server.watch({
    // The first change after a commit has passed is its payment.
    changed() {
      const { running, key } = server;
      if (!running?.triedCommit || running.commitRefusal || paid.has(running)) return;
      paid.add(running);
      const predicted = running.twin instanceof ServerTwin && running.twin.ref > 0;
      if (predicted && hasPrice(running) && grantKey(running.spec) === grant) note(key === 0 ? LATE_COMMIT : undefined);
    },
  });
  for (const { ascs } of [server, client])
    for (const { events, specs } of ascs.values()) {
      const own = specs.find((spec) => grantKey(spec) === grant)?.handle;
      events.on('prediction.rejected', ({ handle, reason }) => {
        // A refused aim tells of where the bodies stand, and not of the ability.
        if (handle === own && reason !== 'targetRefused')
          note(`the server rejects it with the reason "${reason}". ${REJECTED}`);
      });
      events.on('ability.ended', ({ handle, cause }) => {
        if (handle === own && cause.kind === 'network') note(TIMED_OUT);
      });
    }
}

const carriesOn = ({ side, code }: Step): boolean => side === 'client' && /\?\.(confirm|release)Input/.test(code);

/** One cast. A patient player lets the timers run out before each input, and any other answers at once. */
function cast(setting: Setting, start: Step, patient: boolean): Game {
  const game = new Game(setting);
  const problems: (string | undefined)[] = [];
  watchCasts(game, start.grant!, (problem) => problems.push(problem));
  const { pair } = game;
  const runs = (): boolean =>
    Object.values(pair.sides)
      .flatMap(activationsIn)
      .some(({ spec }) => grantKey(spec) === start.grant);
  for (const step of [start, tick(REACTION), settle(0)]) game.take(step);
  for (let steps = 0; steps < MOST_STEPS && runs() && !game.fault && !problems.some(Boolean); steps++) {
    const input = game.steps.find((step) => carriesOn(step) && (step.grant ?? start.grant) === start.grant);
    if (input && !(patient && steps < MOST_STEPS / 2 && isBusy(game)))
      for (const step of [input, settle(REACTION)]) game.take(step);
    else game.take(settle(Math.min(pair.nextStep, LONGEST_STEP)));
  }
  const [asc, ability] = JSON.parse(start.grant!) as string[];
  const problem = problems.find(Boolean);
  const message = `Ability "${ability}" on ASC "${asc}" is always mispredicted: ${problem}`;
  game.fault = problem && !game.fault ? { kind: 'misprediction', message } : undefined;
  game.close();
  return game;
}

/** The first cast that goes wrong for a quick player and for a patient one, and how many grants were cast up to it. */
export function findMisprediction(setting: Setting, first: readonly Step[]): { cast: number; game?: Game } {
  const begins = ({ side, grant, code }: Step): boolean =>
    side === 'client' && grant !== undefined && /\?\.(press|tryActivate|sendGameplayEvent)/.test(code);
  const starts = [
    ...new Map(
      first
        .filter(begins)
        .reverse()
        .map((step) => [step.grant, step]),
    ).values(),
  ].reverse();
  for (const [index, start] of starts.entries()) {
    const game = cast(setting, start, false);
    if (game.fault && cast(setting, start, true).fault) return { cast: index + 1, game };
  }
  return { cast: starts.length };
}
