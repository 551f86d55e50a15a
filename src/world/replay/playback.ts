import { isCommand } from '../../api/asc-commands.js';
import { fail, nonNegative } from '../../validation/checks.js';
import { featuresOf } from '../feature.js';
import { Encoder } from '../save/encoder.js';
import { emptyWorld, rebuild } from '../save/restore-world.js';
import { beginTick, finishTick, fireTimers } from '../tick.js';
import type { WorldState } from '../world-state.js';
import { Checksum, hashQuestion } from './checksum.js';
import { takeKeyframe } from './keyframes.js';
import {
  SERVER_CALL,
  type Answer,
  type CallRecord,
  type Invocation,
  type Keyframe,
  type RecordingRecord,
  type ServerStep,
} from './recording-format.js';
import { ReplayDecoder } from './replay-decoder.js';
import { ReplayRestoration } from './replay-restoration.js';
import type { ReplayOptions } from './replay-types.js';
import { ServerPlayback } from './server-playback.js';

/** What a replay's worlds are made with. */
export interface ReplaySetting {
  readonly options: ReplayOptions;
  /** A world whose tags and definitions they take over, with all that a `redefine` has done to them. */
  readonly original?: WorldState;
}

/** Either a call has been played and checked, or the moment has been reached. */
export type Progress = 'same' | 'differs' | 'arrived';

/** One world on its way through a recording. It only goes forwards. */
export class Playback {
  readonly world: WorldState;
  /** The moment that it has been played to. */
  reached: number;
  /** The index of the call that is in progress, or comes next. */
  next: number;
  private readonly server: ServerPlayback;
  /** What the latest call threw. */
  thrown: { error: unknown } | undefined;
  private readonly decoder: ReplayDecoder;
  private readonly checksum: Checksum;

  /** A tick that has begun, and whose end has not been reached. */
  private tick: { ms: number; end: number } | undefined;
  /** The answers of the call in progress that have not been used, last first. */
  private answers: Answer[] = [];
  private playing = false;

  constructor(
    private readonly recording: RecordingRecord,
    { options, original }: ReplaySetting,
    /** Where it starts. Default: at the recording's start. */
    readonly keyframe?: Keyframe,
  ) {
    const from = keyframe ?? recording;
    const world = (this.world = emptyWorld(options, 'replay', original));
    world.clock.replaysVersion1 = recording.version === 1;
    this.server = new ServerPlayback(world, (step) => this.takeStep(step));
    this.decoder = new ReplayDecoder(world, options);
    rebuild(new ReplayRestoration(this.decoder, options, from, this.server), from.start, 'replay');
    this.next = keyframe?.call ?? 0;
    this.reached = world.clock.now;
    this.checksum = new Checksum(world);
    if (keyframe) this.checksum.restoreShares(keyframe.shares);
    else this.checksum.read();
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

  /** Plays on through one call, or to `moment` if that comes first. */
  advance(moment: number): Progress {
    const { calls, endsAt } = this.recording;
    const call = calls[this.next];
    // A tick that only begins at this moment belongs to the time after it.
    const isLater = !call || call.at > moment || (call.at === moment && (calls[this.next + 1]?.at ?? endsAt) > moment);
    if (!isLater && !this.tick) this.begin(call);
    if (isLater || (this.tick && !this.goOn(this.tick, moment))) {
      this.reached = moment;
      return 'arrived';
    }
    this.attempt(() => this.server.endCall());
    this.reached = calls[++this.next]?.at ?? endsAt;
    return this.checksum.read() === call.checksum ? 'same' : 'differs';
  }

  /** Undefined in the middle of a tick, and where the world cannot be saved. */
  takeKeyframe(): Keyframe | undefined {
    return this.tick ? undefined : takeKeyframe(this.next, new Encoder(this.world), this.checksum, this.server.idOf);
  }

  private begin(call: CallRecord): void {
    const { world } = this;
    this.answers = [...(call.answers ?? [])].reverse();
    this.thrown = undefined;
    this.server.beginCall(call.server);
    this.attempt(() => {
      if (call.on !== undefined || (call.name !== 'tick' && call.name !== SERVER_CALL)) return this.command(call);
      if (call.name === SERVER_CALL) return;
      const ms = nonNegative(this.argumentsOf(call)[0], 'tick', 'the step');
      world.call(() => (this.tick = { ms, end: beginTick(world, ms) }));
    });
  }

  private argumentsOf({ args = {} }: Invocation): unknown[] {
    return [0, 1, 2].map((index) => (index in args ? this.decoder.decode(args[index]) : undefined));
  }

  private command(invocation: Invocation): unknown {
    const { world, decoder } = this;
    const { on, name } = invocation;
    const given = this.argumentsOf(invocation);
    if (on === undefined && !(name in world.api)) {
      const feature = featuresOf(world.definitions.all).find(({ commands }) => Object.hasOwn(commands, name));
      if (feature) return world.call(() => feature.commands[name]!(world, ...(given as never[])));
    }
    const target = (on === undefined ? world.api : decoder.decode(on)) as Record<string, unknown>;
    const method = (on as { $?: unknown })?.$ === 'asc' && !isCommand(name) ? undefined : target[name];
    if (typeof method !== 'function' || name in Object.prototype) fail('replay', `there is no command "${name}".`);
    return method.apply(target, given);
  }

  private takeStep(step: ServerStep): void {
    if (this.playing)
      this.attempt(() => (step.command ? this.command(step) : this.server.act(step, this.argumentsOf(step))));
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
    const { playing } = this;
    this.playing = true;
    try {
      run();
    } catch (error) {
      this.thrown ??= { error };
    }
    this.playing = playing;
  }

  private answer(question: number, ask: () => unknown): unknown {
    let at = this.answers.length - 1;
    while (at >= 0 && this.answers[at]![0] !== question) at--;
    if (at < 0) return ask();
    const [, answer] = this.answers.splice(at, 1)[0]!;
    return answer === undefined ? undefined : this.decoder.decode(answer);
  }
}
