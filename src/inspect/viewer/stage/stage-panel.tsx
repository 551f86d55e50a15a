import type { VNode } from 'preact';
import type { Frame, Selection } from '../../protocol/frame.js';
import type { Send } from '../use-frames.js';

interface Props {
  readonly frame: Frame;
  /** Whether controls may be sent: the world is live and in reach. */
  readonly live: boolean;
  readonly send: Send;
  readonly onSelect: (selection: Selection) => void;
}

export function StagePanel({ frame, onSelect }: Props): VNode {
  return (
    <section class="stage" aria-label="Stage">
      <svg viewBox="-20 -20 40 40">
        {frame.stage?.bodies.map(({ asc, at }) => (
          <circle key={asc} cx={at.x} cy={at.y} r={0.5} onClick={() => onSelect({ asc })} />
        ))}
      </svg>
    </section>
  );
}
