import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Frame, ReplayView } from '../frame.js';
import { IconButton } from './icon.js';
import { seconds } from './seconds.js';
import type { Send } from './use-frames.js';

function download(json: string): void {
  const href = URL.createObjectURL(new Blob([json], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: 'recording.json' }).click();
  URL.revokeObjectURL(href);
}

function LiveControls({ frame: { paused, recording }, send }: { frame: Frame; send: Send }): VNode {
  const picker = useRef<HTMLInputElement>(null);
  async function open(): Promise<void> {
    const json = await picker.current!.files?.[0]?.text();
    picker.current!.value = '';
    if (json !== undefined) send({ type: 'openRecording', json });
  }
  return (
    <>
      <IconButton
        icon={paused ? 'play' : 'pause'}
        label={paused ? 'Resume' : 'Pause'}
        onClick={() => send({ type: paused ? 'resume' : 'pause' })}
      />
      <IconButton icon="step" label="Step one tick" onClick={() => send({ type: 'step' })} />
      <span class="rule" />
      <IconButton
        icon={recording ? 'stop' : 'record'}
        label={recording ? 'Stop and replay' : 'Record'}
        onClick={() => send({ type: recording ? 'stopRecording' : 'record' })}
      />
      <IconButton icon="open" label="Open a recording" onClick={() => picker.current!.click()} />
      <input ref={picker} type="file" accept=".json,application/json" hidden onChange={open} />
    </>
  );
}

function Scrubber({ now, replay, send }: { now: number; replay: ReplayView; send: Send }): VNode {
  // While it is held, the thumb follows the hand and not the frames, which lag behind.
  const [held, setHeld] = useState<number>();
  function seek(to: number): void {
    setHeld(to);
    send({ type: 'seek', to });
  }
  return (
    <>
      <input
        type="range"
        aria-label="Position in the recording"
        min={Math.floor(replay.startsAt)}
        max={Math.ceil(replay.endsAt)}
        value={held ?? now}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        onChange={() => setHeld(undefined)}
      />
      <span class="dim mono">{seconds(replay.endsAt)}</span>
      <button class="text" onClick={() => send({ type: 'closeRecording' })}>
        Back to live
      </button>
    </>
  );
}

interface Props {
  readonly frame: Frame;
  readonly lost: string | undefined;
  readonly recorded: string | undefined;
  readonly send: Send;
  readonly onTheme: () => void;
}

export function Toolbar({ frame, lost, recorded, send, onTheme }: Props): VNode {
  const { now, replay, ascs, role, controls } = frame;
  const warning = lost ?? replay?.divergence;
  const mode = lost
    ? 'Disconnected'
    : replay
      ? 'Replay'
      : frame.paused
        ? 'Paused'
        : frame.recording
          ? 'Recording'
          : 'Live';
  return (
    <header class="toolbar">
      <span class={`mode ${mode.toLowerCase()}`} role="status">
        {mode}
      </span>
      <span class="clock mono" title="The world's time">
        {seconds(now, 3)}
      </span>
      {replay ? (
        <Scrubber now={now} replay={replay} send={send} />
      ) : (
        controls && <LiveControls frame={frame} send={send} />
      )}
      {recorded && <IconButton icon="save" label="Save the recording" onClick={() => download(recorded)} />}
      {!replay && (
        <span class="dim facts">
          {ascs} {ascs === 1 ? 'ASC' : 'ASCs'} · {role}
          {!controls && ' · read-only'}
        </span>
      )}
      <IconButton icon="theme" label="Switch between light and dark" onClick={onTheme} />
      {warning && <p class="warning">{warning}</p>}
    </header>
  );
}
