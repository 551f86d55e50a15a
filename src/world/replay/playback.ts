import { isCommand } from '../../api/asc-commands.js';
import { fail, nonNegative } from '../../validation/checks.js';
import { featuresOf } from '../feature.js';
import { restore } from '../save/restore-world.js';
import { beginTick, finishTick, fireTimers } from '../tick.js';
import type { WorldState } from '../world-state.js';
import { Checksum, hashQuestion } from './checksum.js';
import type { Answer, CallRecord, RecordingRecord } from './recording-format.js';
import { ReplayDecoder } from './replay-decoder.js';
import type { ReplayOptions } from './replay-types.js';

/** One world on its way through a recording. It only goes forwards. */
export class Playback {
  readonly world: WorldState;
  /** The moment that it has been played to. */
  reached: number;
  private readonly decoder: ReplayDecoder;
  private readonly checksum: Checksum;
  private next = 0;
  /** A tick that has begun, and whose end has not been reached. */
  private tick: { ms: number; end: number } | undefined;
  /** The answers of the call in progress that have not been used, last first. */
  private answers: Answer[] = [];
  private playing = false;
  private thrown: { error: unknown } | undefined;

  constructor(
    private readonly recording: RecordingRecord,
    options: ReplayOptions,
    private readonly onDifference: (index: number, thrown: { error: unknown } | undefined) => void,
  ) {
    this.decoder = restore(recording.start, options, 'replay', (world) => {
      world.clock.replaysVersion1 = recording.version === 1;
      return new ReplayDecoder(world, options);
    });
    const world = (this.world = this.decoder.world);
    this.reached = world.clock.now;
    this.checksum = new Checksum(world);
    this.checksum.read();
    world.watch({
      changed: (asc) => this.checksum.changed.add(asc),
      recordChanged: (feature, record) => this.checksum.recordChanged(feature, record),
      spatialAsked: (name, args, ask) => (this.playing ? this.answer(hashQuestion(world, name, args), ask) : ask()),
      ascCreated: (asc) => {
        this.decoder.meet(asc);
        world.contain(() => options.onAsc?.(asc.api));
      },
    });

    const ascs = [...world.ascs.values()];
    for (const asc of ascs) this.decoder.meet(asc);
    options.onWorld?.(world.api);
    for (const asc of ascs) options.onAsc?.(asc.api);
  }

  playTo(moment: number): void {
    const { calls, endsAt } = this.recording;
    this.reached = moment;
    for (let call; (call = calls[this.next]) && call.at <= moment; this.next++) {
      // A tick that only begins at this moment belongs to the time after it.
      if (call.at === moment && (calls[this.next + 1]?.at ?? endsAt) > moment) return;
      if (!this.tick) this.begin(call);
      if (this.tick && !this.goOn(this.tick, moment)) return;
      if (this.checksum.read() !== call.checksum) this.onDifference(this.next, this.thrown);
    }
  }

  private begin(call: CallRecord): void {
    const { world, decoder } = this;
    const { on, name, args = {} } = call;
    this.answers = [...(call.answers ?? [])].reverse();
    this.thrown = undefined;
    this.attempt(() => {
      const given = [0, 1, 2].map((index) => (index in args ? decoder.decode(args[index]) : undefined));
      if (on === undefined && name === 'tick') {
        const ms = nonNegative(given[0], 'tick', 'the step');
        return world.call(() => (this.tick = { ms, end: beginTick(world, ms) }));
      }
      if (on === undefined && !(name in world.api)) {
        const feature = featuresOf(world.definitions.all).find(({ commands }) => Object.hasOwn(commands, name));
        if (feature) return world.call(() => feature.commands[name]!(world, ...(given as never[])));
      }
      const target = (on === undefined ? world.api : decoder.decode(on)) as Record<string, unknown>;
      const method = (on as { $?: unknown })?.$ === 'asc' && !isCommand(name) ? undefined : target[name];
      if (typeof method !== 'function' || name in Object.prototype) fail('replay', `there is no command "${name}".`);
      return method.apply(target, given);
    });
  }

  /** A tick stops between two timers and goes on later, so that a seek into it changes nothing. True when it is over. */
  private goOn({ ms, end }: { ms: number; end: number }, moment: number): boolean {
    const { world } = this;
    // In a replay that has diverged, the clock may be ahead.
    const until = Math.max(moment, world.clock.now);
    this.attempt(() => world.call(() => (end <= until ? finishTick(world, ms, end) : fireTimers(world, until))));
    if (end <= until) this.tick = undefined;
    return end <= until;
  }

  /** A call that throws now may have thrown when it was recorded, so only the checksum decides. */
  private attempt(run: () => unknown): void {
    this.playing = true;
    try {
      run();
    } catch (error) {
      this.thrown ??= { error };
    }
    this.playing = false;
  }

  private answer(question: number, ask: () => unknown): unknown {
    let at = this.answers.length - 1;
    while (at >= 0 && this.answers[at]![0] !== question) at--;
    if (at < 0) return ask();
    const [, answer] = this.answers.splice(at, 1)[0]!;
    return answer === undefined ? undefined : this.decoder.decode(answer);
  }
}
