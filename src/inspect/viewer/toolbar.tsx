import type { ComponentChildren, VNode } from 'preact';
import type { Frame } from '../protocol/frame.js';
import type { Outage, Send } from './hooks/use-frames.js';
import { IconButton } from './icon.js';
import { RecordingControls } from './recording/recording-controls.js';
import { seconds } from './seconds.js';

function modeOf({ replay, destroyed, paused, recording }: Frame): string {
  return replay ? 'Replay' : destroyed ? 'Destroyed' : paused ? 'Paused' : recording ? 'Recording' : 'Live';
}

interface Props {
  readonly frame: Frame;
  readonly outage: Outage | undefined;
  readonly send: Send;
  readonly onTheme: () => void;
  /** Tabs. */
  readonly children: ComponentChildren;
}

export function Toolbar({ frame, outage, send, onTheme, children }: Props): VNode {
  const { now, replay, ascs, worlds, controls, paused } = frame;
  const warning = outage?.reason ?? replay?.divergence;
  const mode = outage?.mode ?? modeOf(frame);
  const disabled = outage !== undefined;
  return (
    <header class="toolbar">
      <span class={`mode ${outage ? 'out' : mode.toLowerCase()}`} role="status">
        {mode}
      </span>
      <span class="clock mono" title="The world's time">
        {seconds(now, 3)}
      </span>
      {controls && !replay && (
        <>
          <IconButton
            icon={paused ? 'play' : 'pause'}
            label={paused ? 'Resume' : 'Pause'}
            disabled={disabled}
            onClick={() => send({ type: paused ? 'resume' : 'pause' })}
          />
          <IconButton icon="step" label="Step one tick" disabled={disabled} onClick={() => send({ type: 'step' })} />
          <span class="rule" />
        </>
      )}
      {controls && <RecordingControls frame={frame} disabled={disabled} send={send} />}
      {!replay && (
        <span class="dim facts">
          {ascs} {ascs === 1 ? 'ASC' : 'ASCs'}
          {worlds.length === 1 && ` · ${worlds[0]}`}
          {!controls && ' · read-only'}
        </span>
      )}
      <IconButton icon="theme" label="Switch between light and dark" onClick={onTheme} />
      <nav>{children}</nav>
      {warning && <p class="warning">{warning}</p>}
    </header>
  );
}
