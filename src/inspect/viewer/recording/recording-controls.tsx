import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { RecordingView, ReplayView } from '../../protocol/recording.js';
import { IconButton } from '../icon.js';
import { seconds } from '../seconds.js';
import type { Send } from '../use-frames.js';

function download(json: string): void {
  const href = URL.createObjectURL(new Blob([json], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: 'recording.json' }).click();
  URL.revokeObjectURL(href);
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
  readonly frame: RecordingView & { readonly now: number };
  readonly send: Send;
}

export function RecordingControls({ frame: { now, recording, replay, recorded }, send }: Props): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const last = useRef<string>(undefined);
  last.current = recorded ?? last.current;
  async function open(): Promise<void> {
    const json = await picker.current!.files?.[0]?.text();
    picker.current!.value = '';
    if (json !== undefined) send({ type: 'openRecording', json });
  }
  return (
    <>
      {replay ? (
        <Scrubber now={now} replay={replay} send={send} />
      ) : (
        <>
          <IconButton
            icon={recording ? 'stop' : 'record'}
            label={recording ? 'Stop and replay' : 'Record'}
            onClick={() => send({ type: recording ? 'stopRecording' : 'record' })}
          />
          <IconButton icon="open" label="Open a recording" onClick={() => picker.current!.click()} />
          <input ref={picker} type="file" accept=".json,application/json" hidden onChange={open} />
        </>
      )}
      {last.current && <IconButton icon="save" label="Save the recording" onClick={() => download(last.current!)} />}
    </>
  );
}
