import type { AnyDefinition, World } from '../../api/world-types.js';
import { worldStateOf } from '../../world/create-world.js';
import { record } from '../../world/replay/record.js';
import type { Recorder, Replay, ReplayOptions } from '../../world/replay/replay-types.js';
import { replay } from '../../world/replay/replay.js';
import type { RecordingControl, RecordingView } from '../protocol/recording.js';
import { Probe } from './history/probe.js';

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (cause) {
    throw new Error('This file is not a recording: it is not JSON.', { cause });
  }
}

/** One viewer's recorder, and the recording that it has open, which plays in a world of its own. */
export class Recordings {
  private recorder: Recorder | undefined = undefined;
  private opened: { replay: Replay; probe: () => Probe } | undefined = undefined;
  /** The JSON of a recording that the viewer has not been sent yet. */
  private unsent: string | undefined = undefined;

  constructor(
    private readonly live: Probe,
    private readonly options: ReplayOptions,
  ) {}

  /** The probe of the world that the viewer is shown. */
  get shown(): Probe {
    return this.opened?.probe() ?? this.live;
  }

  control(control: RecordingControl): void {
    if (control.type === 'openRecording') this.open(control.json);
    else if (control.type === 'seek') this.seek(control.to);
    else this[control.type]();
  }

  record(): void {
    this.recorder ??= record(this.live.world.api);
  }

  stopRecording(): void {
    const { recorder } = this;
    this.recorder = undefined;
    if (recorder) this.open((this.unsent = JSON.stringify(recorder.stop())));
  }

  /** Plays it to its end, so that the timeline is full and any divergence is known. */
  open(json: string): void {
    const { world, limit } = this.live;
    const { tags, spatial, ignoreCosts, ignoreCooldowns } = world.options;
    const { onWorld, definitions = [] } = this.options;
    let probe: Probe;
    const played = replay(parse(json), {
      ...({ tags, spatial, ignoreCosts, ignoreCooldowns } as ReplayOptions),
      // The game has been told of these once already.
      onError: () => {},
      onWarning: () => {},
      ...this.options,
      definitions: [...(world.definitions.all as unknown as AnyDefinition[]), ...definitions],
      onWorld(each: World) {
        probe = new Probe(worldStateOf(each, 'replay'), limit);
        onWorld?.(each);
      },
    });
    this.closeRecording();
    this.opened = { replay: played, probe: () => probe };
    played.seek(played.endsAt);
  }

  seek(to: number): void {
    this.opened?.replay.seek(to);
  }

  closeRecording(): void {
    const { opened } = this;
    this.opened = undefined;
    opened?.replay.world.destroy();
  }

  view(): RecordingView {
    const { unsent: recorded, recorder } = this;
    const played = this.opened?.replay;
    this.unsent = undefined;
    return {
      recording: recorder !== undefined,
      replay: played && { startsAt: played.startsAt, endsAt: played.endsAt, divergence: played.divergence?.message },
      recorded,
    };
  }

  close(): void {
    for (const end of [() => this.closeRecording(), () => this.recorder?.stop()]) {
      try {
        end();
      } catch {
        // The fault is in a recording that is being thrown away, and its viewer has gone.
      }
    }
    this.recorder = undefined;
  }
}
