import type { VNode } from 'preact';

import type { Frame } from '../protocol/frame.js';
import { IconButton } from './icon.js';
import { RecordingControls } from './recording/recording-controls.js';
import { seconds } from './seconds.js';
import type { Send } from './use-frames.js';

function LiveControls({ frame: { paused }, send }: { frame: Frame; send: Send }): VNode {
  return (
    <>
      <IconButton
        icon={paused ? 'play' : 'pause'}
        label={paused ? 'Resume' : 'Pause'}
        onClick={() => send({ type: paused ? 'resume' : 'pause' })}
      />
      <IconButton icon="step" label="Step one tick" onClick={() => send({ type: 'step' })} />
      <span class="rule" />
    </>
  );
}

interface Props {
  readonly frame: Frame;
  readonly lost: string | undefined;

  readonly send: Send;
  readonly onTheme: () => void;
}

export function Toolbar({ frame, lost, send, onTheme }: Props): VNode {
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
      {controls && !replay && <LiveControls frame={frame} send={send} />}
      {controls && <RecordingControls frame={frame} send={send} />}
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
