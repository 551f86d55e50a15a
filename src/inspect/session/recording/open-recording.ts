import type { World } from '../../../api/world-types.js';
import { toMicros, toMillis } from '../../../kernel/timer.js';
import { messageOf } from '../../../validation/checks.js';
import { worldStateOf } from '../../../world/create-world.js';
import type { ReplaySetting } from '../../../world/replay/playback.js';
import { Player, type Findings } from '../../../world/replay/player.js';
import type { RecordingRecord } from '../../../world/replay/recording-format.js';
import type { ReplayView } from '../../protocol/recording.js';
import { Probe } from '../history/probe.js';
import { trackedSpatial } from './body-tracks.js';
import { Problems } from './problems.js';

export const KEYFRAME_MS = 5000;
/** What is played before the moment of a seek, so that the timeline has something to show. */
const LEAD_IN_MS = 10_000;
/** A replay shares its thread with the live game, so it works in slices, with a rest after each. */
const SLICE_MS = 4;
const REST_MS = { seeking: 4, checking: 16 };

const NO_FACTORY =
  ' The game spawns actors: give the inspector a factory for replays, as "replay: { spatial: { spawn } }".';

/** A recording on the screen. One player goes where the viewer asks, and another checks it all in the background. */
export class OpenRecording {
  /** Of the world that the viewer is shown. */
  probe!: Probe;
  /** Of the whole recording, as far as it has been checked. */
  readonly problems: Problems;
  private readonly findings: Findings;
  private readonly setting: ReplaySetting;
  private readonly shown: Player;
  private lackedFactory = false;
  private checker: Player | undefined = undefined;
  private checkersProbe!: Probe;
  private isChecked = false;
  /** Whether the checker leaves keyframes behind it, for a recording that came with none. */
  private readonly addsKeyframes: boolean;
  /** Where the viewer has asked to go, in microseconds, until it is there. */
  private target: { moment: number; aimed: boolean } | undefined = undefined;
  private timer: ReturnType<typeof setTimeout> | undefined = undefined;
  private fault: string | undefined = undefined;

  /** `history` is the limit of its probes. */
  constructor(
    private readonly recording: RecordingRecord,
    given: ReplaySetting,
    private readonly history: number,
    private readonly fromFile: boolean,
  ) {
    const tracked = recording.bodies === undefined ? undefined : trackedSpatial(recording.bodies);
    const { spatial } = given.options;
    const spawn = spatial?.spawn?.bind(spatial) ?? (() => void (this.lackedFactory = true));
    const options = { ...given.options, spatial: { ...tracked, spawn } };
    this.setting = { ...given, options };
    const usesKeyframes = options.keyframes !== false;
    this.findings = { keyframes: usesKeyframes ? [...(recording.keyframes ?? [])] : [], divergence: undefined };
    this.addsKeyframes = usesKeyframes && this.findings.keyframes.length === 0;
    this.problems = new Problems(history, recording.start.clock.now);
    this.shown = this.probedPlayer((probe) => {
      this.probe = probe;
      probe.stage.knowsBodies = tracked !== undefined;
    });
    if (fromFile) this.shown.requireDefinitions();
    this.seek(toMillis(recording.endsAt));
  }

  seek(ms: number): void {
    const { start, endsAt } = this.recording;
    this.target = { moment: Math.min(Math.max(toMicros(ms), start.clock.now), endsAt), aimed: false };
    this.work();
  }

  view(): ReplayView {
    const { recording, findings, target, checker } = this;
    const startsAt = toMillis(recording.start.clock.now);
    return {
      startsAt,
      endsAt: toMillis(recording.endsAt),
      divergence:
        this.fault ?? (findings.divergence && findings.divergence.message + (this.lackedFactory ? NO_FACTORY : '')),
      fromFile: this.fromFile,
      seeking: target && toMillis(target.moment),
      checkedTo: this.isChecked ? undefined : (checker?.playback.world.api.now ?? startsAt),
    };
  }

  close(): void {
    clearTimeout(this.timer);
    this.checker?.close();
    this.shown.close();
  }

  /** A player that puts a probe on each world that it makes. */
  private probedPlayer(onProbe: (probe: Probe) => void): Player {
    const { recording, setting, findings, history } = this;
    function onWorld(world: World): void {
      onProbe(new Probe(worldStateOf(world, 'replay'), history));
      setting.options.onWorld?.(world);
    }
    return new Player(recording, { ...setting, options: { ...setting.options, onWorld } }, findings);
  }

  private work(): void {
    clearTimeout(this.timer);
    const until = performance.now() + SLICE_MS;
    try {
      while ((this.target || !this.isChecked) && performance.now() < until) this.step();
    } catch (error) {
      // This may be a timer's turn, where a throw would end the game's process.
      this.fault = `The replay could not go on: ${messageOf(error)}`;
      this.target = undefined;
      this.isChecked = true;
    }
    if (this.target || !this.isChecked)
      this.timer = setTimeout(() => this.work(), this.target ? REST_MS.seeking : REST_MS.checking);
  }

  private step(): void {
    const { target, shown } = this;
    if (!target) return this.check();
    if (!target.aimed) shown.aim(target.moment, toMicros(LEAD_IN_MS));
    target.aimed = true;
    if (!shown.step(target.moment)) this.target = undefined;
  }

  private check(): void {
    const checker = (this.checker ??= this.probedPlayer((probe) => (this.checkersProbe = probe)));
    const goesOn = checker.step(this.recording.endsAt);
    this.problems.collect(this.checkersProbe.history);
    if (goesOn) return this.addKeyframeIfDue(checker);
    checker.close();
    this.checker = undefined;
    this.isChecked = true;
  }

  private addKeyframeIfDue({ playback }: Player): void {
    const { keyframes } = this.findings;
    const last = keyframes.at(-1) ?? this.recording;
    const isDue = playback.world.clock.now - last.start.clock.now >= toMicros(KEYFRAME_MS);
    const keyframe =
      this.addsKeyframes && isDue && playback.next < this.recording.calls.length && playback.takeKeyframe();
    if (keyframe) keyframes.push(keyframe);
  }
}
