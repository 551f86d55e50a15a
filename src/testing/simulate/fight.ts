// One fight: the fighters take turns until none has anything to do, and then time jumps to the next thing that is due.
import type { AscState } from '../../asc/state/asc-state.js';
import { toMicros, toMillis } from '../../kernel/timer.js';
import { show } from '../../validation/checks.js';
import { didYouMean } from '../../validation/suggest.js';
import type { WorldState } from '../../world/world-state.js';
import { Field } from './field.js';
import { Fighter } from './fighter.js';
import { Meter } from './meter.js';
import type { Plan } from './plan.js';
import type { RunRecord } from './simulate-types.js';

/** How long a fight without a `duration` may last, in milliseconds. */
const HOUR = 3_600_000;
/** How many rounds of turns one moment may have. */
const MOST_ROUNDS = 10_000;

/** Moments are in microseconds. */
export class Fight {
  private readonly field: Field;
  private readonly meter: Meter;
  private readonly fighters: Fighter[];
  private readonly start: number;
  private readonly step: number;
  private verdict: string | undefined = undefined;
  private rounds = 0;

  constructor(
    private readonly world: WorldState,
    private readonly plan: Plan,
    seed: number,
  ) {
    const field = (this.field = new Field(world, plan.defeated, seed));
    const meter = (this.meter = new Meter(world));
    const step = (this.step = toMicros(plan.step));
    this.start = world.clock.now;
    const join = (asc: AscState): void => {
      field.add(asc);
      meter.listenTo(asc);
    };
    for (const asc of world.ascs.values()) join(asc);
    world.watch({ ascCreated: join });
    this.fighters = Object.entries(plan.policies).map(([id, policy]) => {
      const asc = world.find(id);
      if (asc) return new Fighter(asc, policy, { field, meter, step });
      throw new Error(`There is a policy for "${id}", but no ASC with that id.${didYouMean(id, world.ascs.keys())}`);
    });
    for (const { asc } of this.fighters) meter.follow(asc);
    field.takeAim(new Set(this.fighters.filter(({ code }) => !code).map(({ asc }) => asc)));
  }

  play(): Omit<RunRecord, 'index' | 'seed'> {
    const { clock } = this.world;
    const { duration, until } = this.plan;
    const fighters = this.fighters.map(({ asc }) => ({ id: asc.id, team: asc.team?.toString() }));
    const end = this.start + toMicros(duration ?? HOUR);
    while (!this.isOver() && clock.now < end && !this.takeTurns()) this.passTime(Math.min(this.nextMoment(), end));
    const { verdict } = this;
    if (verdict === undefined && duration === undefined)
      throw new Error(
        'The fight never ends: "until" has named no winner in an hour of game time. To call it a draw, give a "duration".',
      );
    const length = clock.now - this.start;
    return {
      winner: verdict === 'draw' ? undefined : verdict,
      timedOut: verdict === undefined && until !== undefined,
      time: toMillis(length),
      fighters,
      neverGiven: this.fighters.flatMap((fighter) => fighter.neverGiven().map((id) => [fighter.asc.id, id] as const)),
      measures: this.meter.measures(length),
    };
  }

  private isOver(): boolean {
    const verdict: unknown = this.plan.until?.(this.world.api);
    if (verdict === undefined) return false;
    if (typeof verdict !== 'string' && !Number.isFinite(verdict))
      throw new Error(`"until" must give the winner's id or team, "draw" or undefined, not ${show(verdict)}.`);
    this.verdict = (verdict as string | number).toString();
    return true;
  }

  /** Each round has a new order. Returns whether a turn has ended the fight. */
  private takeTurns(): boolean {
    const { fighters } = this;
    const { now } = this.world.clock;
    for (let acted = true; acted;) {
      if (++this.rounds > MOST_ROUNDS)
        throw new Error(`The fight never ends: its fighters have had ${MOST_ROUNDS} turns with no time passing.`);
      acted = false;
      this.field.shuffle(fighters);
      for (const fighter of fighters) {
        if (!fighter.act(now)) continue;
        if (this.isOver()) return true;
        acted = true;
      }
    }
    return false;
  }

  private nextMoment(): number {
    const { clock, nameRequests, inputRequests, tickingTasks, features } = this.world;
    const { now } = clock;
    if (nameRequests.size > 0) return now;
    for (const { inputTags } of inputRequests) if (inputTags!.pressed.size + inputTags!.released.size > 0) return now;
    const nextStep = now + this.step - ((now - this.start) % this.step);
    let at = clock.heap[0]?.at ?? Infinity;
    if (tickingTasks.size + inputRequests.size > 0) at = Math.min(at, nextStep);
    for (const feature of features.values()) at = Math.min(at, Math.max(Math.ceil(feature.nextMoment()), now + 1));
    for (const fighter of this.fighters) at = Math.min(at, fighter.wakesAt(now, nextStep));
    return at;
  }

  private passTime(to: number): void {
    const { clock, api } = this.world;
    const { now } = clock;
    if (to > now) {
      this.meter.pass(now, to - now);
      for (const fighter of this.fighters) fighter.pass(now, to - now);
    }
    api.tick(toMillis(to - now));
    if (clock.now > now) this.rounds = 0;
  }
}
