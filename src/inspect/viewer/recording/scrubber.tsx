import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { ReplayView } from '../../protocol/recording.js';
import { IconButton } from '../icon.js';
import { seconds } from '../seconds.js';
import type { Send } from '../hooks/use-frames.js';

const PLAY_INTERVAL_MS = 50;
const keySteps: Readonly<Record<string, number>> = {
  ArrowLeft: -100,
  ArrowDown: -100,
  ArrowRight: 100,
  ArrowUp: 100,
  PageDown: -10_000,
  PageUp: 10_000,
};

interface Props {
  readonly now: number;
  readonly replay: ReplayView;
  readonly disabled: boolean;
  readonly send: Send;
}

export function Scrubber({ now, replay: { startsAt, endsAt, seeking }, disabled, send }: Props): VNode {
  // The thumb follows the hand and not the frames, which lag behind.
  const [wanted, setWanted] = useState<number>();
  const [playing, setPlaying] = useState(false);
  const position = useRef(0);
  position.current = wanted ?? seeking ?? now;
  function seek(ms: number): void {
    const to = (position.current = Math.min(Math.max(ms, startsAt), endsAt));
    setWanted(to);
    send({ type: 'seek', to });
  }
  useEffect(() => {
    if (!playing) return undefined;
    if (position.current >= endsAt) seek(startsAt);
    let last = performance.now();
    const timer = setInterval(() => {
      const elapsed = Math.round(performance.now() - last);
      last += elapsed;
      seek(position.current + elapsed);
      if (position.current >= endsAt) setPlaying(false);
    }, PLAY_INTERVAL_MS);
    return () => clearInterval(timer);
  }, [playing]);
  function onKeyDown(event: KeyboardEvent): void {
    const step = Object.hasOwn(keySteps, event.key) && keySteps[event.key];
    if (!step) return;
    event.preventDefault();
    seek(position.current + step * (event.shiftKey ? 10 : event.altKey ? 0.1 : 1));
  }
  return (
    <div class="scrubber">
      <IconButton
        icon={playing ? 'pause' : 'play'}
        label={playing ? 'Pause the replay' : 'Play the replay'}
        disabled={disabled}
        onClick={() => setPlaying(!playing)}
      />
      <input
        type="range"
        disabled={disabled}
        aria-label="Position in the recording"
        aria-valuetext={seconds(position.current, 3)}
        title="Arrow keys move by 0.1 s, with Shift by 1 s, and with Alt by 0.01 s"
        min={Math.floor(startsAt)}
        max={Math.ceil(endsAt)}
        value={position.current}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        onKeyDown={onKeyDown}
      />
      <span class="dim mono">{seconds(endsAt)}</span>
    </div>
  );
}
