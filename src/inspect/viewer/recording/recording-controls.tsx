import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { RecordingView } from '../../protocol/recording.js';
import { IconButton } from '../icon.js';
import { seconds } from '../seconds.js';
import type { Send } from '../hooks/use-frames.js';
import { download, readRecording } from './files.js';
import { Scrubber } from './scrubber.js';

const LOST = 'The recording that was under way is lost, because the world has been restarted.';

/** Has the browser ask before the page is closed or reloaded. */
function useLeaveWarning(wanted: boolean): void {
  useEffect(() => {
    if (!wanted) return undefined;
    const ask = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [wanted]);
}

interface Props {
  readonly frame: RecordingView & { readonly now: number };
  /** Whether the game is out of reach. Saving needs no game. */
  readonly disabled: boolean;
  readonly send: Send;
}

export function RecordingControls({ frame, disabled, send }: Props): VNode {
  const { now, recording, kept, recorded, inPage, replay } = frame;
  const picker = useRef<HTMLInputElement>(null);
  /** The page has its own copy of each, which outlasts a restart of the game. */
  const [made, setMade] = useState<{ json: string; saved?: true; dismissed?: true }>();
  const [opened, setOpened] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const wasRecording = useRef(false);
  // Not `useEffect`, which may skip a frame.
  useLayoutEffect(() => {
    if (recorded !== undefined) setMade({ json: recorded });
    // While a replay is open, what another viewer has recorded is held back.
    else if (wasRecording.current && !recording && !replay) setProblem(LOST);
    wasRecording.current = recording;
  }, [recorded, recording]);
  useLeaveWarning((inPage && recording) || (made !== undefined && !made.saved && (inPage || !kept)));

  function open(json: string): void {
    setOpened(json);
    setProblem(undefined);
    send({ type: 'openRecording', json });
  }
  function pick(): void {
    const file = picker.current!.files?.[0];
    if (file) readRecording(file).then(open, (error: Error) => setProblem(error.message));
    picker.current!.value = '';
  }
  function save(): void {
    if (replay?.fromFile) return download(opened!);
    download(made!.json);
    setMade({ ...made!, saved: true });
  }
  const warnings = replay?.fromFile || made?.dismissed || recording ? [] : (kept?.warnings ?? []);
  const notes = problem ? [problem] : warnings;
  return (
    <>
      {replay && <Scrubber now={now} replay={replay} disabled={disabled} send={send} />}
      {replay ? (
        <button class="text" disabled={disabled} onClick={() => send({ type: 'closeRecording' })}>
          Back to live
        </button>
      ) : (
        <>
          <IconButton
            icon={recording ? 'stop' : 'record'}
            label={recording ? 'Stop and replay' : 'Record'}
            disabled={disabled}
            onClick={() => send({ type: recording ? 'stopRecording' : 'record' })}
          />
          <IconButton
            icon="open"
            label="Open a recording"
            disabled={disabled}
            onClick={() => picker.current!.click()}
          />
          <input ref={picker} type="file" accept=".json,application/json" hidden onChange={pick} />
          {made && !recording && (
            <button
              class="text"
              disabled={disabled}
              onClick={() => (kept ? send({ type: 'replayRecording' }) : open(made.json))}
            >
              Last recording
            </button>
          )}
        </>
      )}
      {(replay?.fromFile || made) && <IconButton icon="save" label="Save the recording" onClick={save} />}
      {replay?.checkedTo !== undefined && (
        <p class="recording-note dim">Checked for differences and problems up to {seconds(replay.checkedTo)} so far.</p>
      )}
      {notes.length > 0 && (
        <p class="recording-note">
          <span role="alert">{notes.join(' ')}</span>
          <button
            class="text"
            onClick={() => (problem ? setProblem(undefined) : setMade(made && { ...made, dismissed: true }))}
          >
            Dismiss
          </button>
        </p>
      )}
    </>
  );
}
