import type { AscState } from '../../asc/state/asc-state.js';
import type { CallTarget } from '../../asc/state/ports.js';
import { toMicros } from '../../kernel/timer.js';
import type { FeatureRecord, FeatureState } from '../feature.js';
import { lean } from '../save/records.js';
import type { WorldRecord } from '../save/save-format.js';
import { saveWorld } from '../save/save-world.js';
import type { ServerWatcher } from '../serving/server-watcher.js';
import type { WorldWatcher } from '../watcher.js';
import type { WorldState } from '../world-state.js';
import { CallEncoder } from './call-encoder.js';
import { Checksum, hashQuestion } from './checksum.js';
import { findOutdatedCast, takeKeyframe } from './keyframes.js';
import {
  RECORDING_FORMAT,
  RECORDING_VERSION,
  SERVER_CALL,
  type CallRecord,
  type Invocation,
  type Keyframe,
  type RecordingRecord,
  type ServedRecord,
  type ServerStep,
} from './recording-format.js';
import type { RecordOptions } from './replay-types.js';
import { ActionEncoder, HookCounter, saveServed } from './server-recorder.js';

/** An engine's vectors are instances of its own classes, and only their coordinates count. */
function plain(answer: unknown): unknown {
  if (Array.isArray(answer)) return answer.map(plain);
  const { x, y, z, asc, point, normal } = (answer ?? {}) as Record<string, unknown>;
  return typeof x === 'number' ? { x, y, z } : point ? { asc, point: plain(point), normal: plain(normal) } : answer;
}

/** A recording in progress. */
export class RecordingWriter implements WorldWatcher {
  readonly calls: CallRecord[] = [];
  readonly keyframes: Keyframe[] = [];
  readonly start: WorldRecord;
  /** Set once it has ended: by `end`, at a `redefine`, or just before a call that it could not write down. */
  recording: RecordingRecord | undefined = undefined;
  failure: { error: unknown } | undefined = undefined;

  private readonly encoder: CallEncoder;
  private readonly actions: ActionEncoder;
  private readonly served: ServedRecord | undefined;
  private readonly checksum: Checksum;
  private readonly unwatch: () => void;
  /** In microseconds. */
  private readonly keyframeInterval: number;
  private lastKeyframeAt: number;
  /** The call in progress. */
  private open: CallRecord | undefined = undefined;
  private readonly hooks = new HookCounter();
  /** The server's hooks that are in progress, innermost last. */
  private readonly openHooks: string[] = [];

  readonly server: ServerWatcher = {
    woke: () => {
      // Nothing of the rules' is under way, so whatever the server does now is a call of its own.
      if (this.world.depth === 1 && this.openHooks.length === 0) this.open = undefined;
    },
    entered: (hook) => void this.openHooks.push(this.hooks.next(hook)),
    left: () => void this.openHooks.pop(),
    acted: (name, args) => this.noteStep(() => this.actions.encode(name, args)),
  };

  constructor(
    private readonly world: WorldState,
    { keyframeInterval = Infinity }: RecordOptions,
  ) {
    this.encoder = new CallEncoder(world);
    this.actions = new ActionEncoder(this.encoder);
    this.start = saveWorld(world, 'record', this.encoder);
    const outdated = findOutdatedCast(world);
    if (outdated)
      world.warn(`record: ${outdated.label} began before a redefine, so a replay will cancel it, and diverge.`);
    this.served = saveServed(world, this.actions.idOf);
    this.checksum = new Checksum(world);
    this.checksum.read();
    this.keyframeInterval = toMicros(keyframeInterval);
    this.lastKeyframeAt = world.clock.now;
    this.unwatch = world.watch(this);
  }

  end(): RecordingRecord {
    this.note(() => this.sealLastCall());
    return this.close(this.world.clock.now);
  }

  changed(asc: AscState): void {
    this.checksum.changed.add(asc);
  }

  recordChanged(feature: FeatureState, record: FeatureRecord): void {
    this.checksum.recordChanged(feature, record);
  }

  command(target: CallTarget, name: string, args: readonly unknown[]): void {
    const encode = (): Invocation => this.encoder.call(target, name, args);
    if (this.world.depth > 0) return this.noteStep(() => ({ ...encode(), command: true }));
    this.open = undefined;
    this.note(() => {
      this.sealLastCall();
      if (name === 'tick') this.takeKeyframeIfDue();
      this.beginCall(encode());
    });
  }

  settled(): void {
    // A server may have left a buffered press to be tried, which is still a part of this call.
    if (this.world.pressesToRetry.size === 0) this.open = undefined;
  }

  /** A replay has one set of definitions, so the recording ends where they change. */
  redefining(): void {
    this.end();
  }

  /** The game moves avatars without calling the world, so each answer of `world.spatial` is recorded for the replay. */
  spatialAsked(name: string, args: readonly unknown[], ask: () => unknown): unknown {
    const { open, world, encoder } = this;
    if (!open || world.depth === 0) return ask();
    const question = hashQuestion(world, name, args);
    const answer = ask();
    this.note(() =>
      (open.answers ??= []).push(
        answer === undefined
          ? [question]
          : [question, encoder.encode(plain(answer), 'record', 'an answer of world.spatial')],
      ),
    );
    return answer;
  }

  /** A fault of the recording must not break the game. It ends the recording, without the call in progress. */
  private note(write: () => void): void {
    try {
      if (!this.recording) write();
    } catch (error) {
      this.failure = { error };
      this.close(this.open ? this.calls.pop()!.at : this.world.clock.now);
    }
  }

  private noteStep(encode: () => ServerStep): void {
    this.note(() => {
      if (!this.open) {
        this.sealLastCall();
        this.beginCall({ name: SERVER_CALL });
      }
      (this.open!.server ??= []).push(lean<ServerStep>({ hook: this.openHooks.at(-1) ?? false, ...encode() }));
    });
  }

  private beginCall(invocation: Invocation): void {
    this.calls.push((this.open = { at: this.world.clock.now, ...invocation, checksum: 0 }));
    this.hooks.reset();
  }

  /** A call's checksum is read just before the next call, so that an unrecorded change between the two shows as a divergence there. */
  private sealLastCall(): void {
    if (this.calls.length > 0) this.calls.at(-1)!.checksum = this.checksum.read();
  }

  private takeKeyframeIfDue(): void {
    const { world, calls, encoder, checksum, actions } = this;
    if (world.clock.now - this.lastKeyframeAt < this.keyframeInterval) return;
    this.lastKeyframeAt = world.clock.now;
    const keyframe = takeKeyframe(calls.length, encoder, checksum, actions.idOf);
    if (keyframe) this.keyframes.push(keyframe);
  }

  private close(endsAt: number): RecordingRecord {
    const { start, served, calls } = this;
    const keyframes = this.keyframes.filter(({ call }) => call < calls.length);
    this.unwatch();
    return (this.recording ??= lean<RecordingRecord>({
      format: RECORDING_FORMAT,
      version: RECORDING_VERSION,
      start,
      served,
      calls,
      keyframes: keyframes.length > 0 && keyframes,
      endsAt,
    }));
  }
}
