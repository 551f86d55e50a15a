import type { RunningTask } from '../../asc/state/activation.js';
import type { AscState } from '../../asc/state/asc-state.js';
import { didYouMean } from '../../validation/suggest.js';
import { Choice } from './choice.js';
import type { Field } from './field.js';
import type { Meter } from './meter.js';
import type { CodePolicy, Line } from './plan.js';

/** What a fighter shares with the rest of its run. `step` is in microseconds. */
export interface Setting {
  readonly field: Field;
  readonly meter: Meter;
  readonly step: number;
}

/** An ability that the world knows may be granted later in the fight. */
function checkAbilities({ id, specs, world }: AscState, lines: readonly Line[]): void {
  const granted = specs.map(({ rules }) => rules.id);
  for (const { ability } of lines) {
    if (granted.includes(ability) || world.findAbility(ability)) continue;
    const hint = didYouMean(ability, granted) || ` It has: ${granted.join(', ') || 'none'}.`;
    throw new Error(`The policy of "${id}" names the unknown ability "${ability}".${hint}`);
  }
}

/** Code does not say what it wants, so its refusals are counted for every ability that a player could cast. */
const castable = ({ specs }: AscState): Line[] =>
  specs
    .filter(({ rules }) => rules.triggers.length === 0 && rules.activationPolicy !== 'onSpawn')
    .map(({ rules }) => ({ ability: rules.id }));

/** An ASC and the policy that plays it. Moments are in microseconds. */
export class Fighter {
  readonly code: CodePolicy | undefined;
  private readonly choices: readonly Choice[];
  private calledAt = -1;
  /** The tasks that were last confirmed, and the moment from which they may be confirmed again. */
  private confirmed: readonly RunningTask[] = [];
  private confirmsAgainAt = 0;

  constructor(
    readonly asc: AscState,
    policy: readonly Line[] | CodePolicy,
    private readonly setting: Setting,
  ) {
    this.code = typeof policy === 'function' ? policy : undefined;
    const lines = typeof policy === 'function' ? castable(asc) : policy;
    checkAbilities(asc, lines);
    this.choices = lines.map((line) => new Choice(asc, line, setting.meter.countsOf(asc.id, line.ability)));
  }

  /** Does at most one thing, and returns whether it did. */
  act(now: number): boolean {
    const { asc, choices, code } = this;
    const { field } = this.setting;
    if (field.isOut(asc)) {
      for (const choice of choices) choice.refusal = undefined;
      return false;
    }
    const target = field.nearestEnemy(asc);
    if (!code) return this.followUp(now) || this.cast(target, now);
    if (this.calledAt === now) {
      for (const choice of choices) choice.look(target);
      return false;
    }
    this.calledAt = now;
    code(asc.api, target?.api);
    return true;
  }

  /** The next moment at which it may want to act though no timer has fired. `nextStep` is the next regular tick. */
  wakesAt(now: number, nextStep: number): number {
    if (this.code) return nextStep;
    let at = this.confirmsAgainAt > now ? this.confirmsAgainAt : Infinity;
    for (const choice of this.choices) {
      const { restsUntil, releaseAt = 0 } = choice;
      if (restsUntil > now) at = Math.min(at, restsUntil);
      if (releaseAt > now) at = Math.min(at, releaseAt);
      if (choice.readsTime || choice.refusedByCode) at = Math.min(at, nextStep);
    }
    return at;
  }

  /** Time is about to pass, with the refusals of the latest look in force. */
  pass(from: number, span: number): void {
    for (const { refusal, counts } of this.choices) if (refusal) counts.refuse(refusal, from, span);
  }

  /** The abilities in its list that it has not had so far. */
  neverGiven(): string[] {
    return this.choices.filter(({ wasGiven }) => !wasGiven).map(({ line }) => line.ability);
  }

  /** Confirms or releases what it has begun. */
  private followUp(now: number): boolean {
    if (this.confirm(now)) return true;
    for (const choice of this.choices) if (choice.release(now)) return true;
    return false;
  }

  /** An aim that finds no target goes on waiting, and is confirmed again a step later. */
  private confirm(now: number): boolean {
    if (this.asc.activations.size === 0) return false;
    const waiting: RunningTask[] = [];
    for (const { tasks } of this.asc.activations)
      for (const task of tasks) if (task.listensTo('confirm')) waiting.push(task);
    if (waiting.length === 0) return false;
    if (now < this.confirmsAgainAt && waiting.every((task) => this.confirmed.includes(task))) return false;
    this.confirmed = waiting;
    this.confirmsAgainAt = now + this.setting.step;
    this.asc.api.confirmInput();
    return true;
  }

  private cast(target: AscState | undefined, now: number): boolean {
    const { choices } = this;
    for (let rank = 0; rank < choices.length; rank++) {
      const choice = choices[rank]!;
      if (!choice.look(target) || now < choice.restsUntil || this.interruptsAbove(rank)) continue;
      // What has no cast time and no cooldown could be cast for ever in one moment.
      if (choice.usedAt === now || choice.line.recast) choice.restsUntil = now + this.setting.step;
      if (choice.usedAt === now) continue;
      choice.use(target, now);
      // An aim is confirmed in the same turn, so that it is no slower than a cast that needs no confirm.
      this.followUp(now);
      return true;
    }
    return false;
  }

  /** Two lines that cancel each other would never finish a cast, so only the higher one may interrupt. */
  private interruptsAbove(rank: number): boolean {
    const { choices } = this;
    const choice = choices[rank]!;
    if (choice.line.recast) return false;
    for (let above = 0; above < rank; above++) if (choice.interrupts(choices[above]!)) return true;
    return false;
  }
}
