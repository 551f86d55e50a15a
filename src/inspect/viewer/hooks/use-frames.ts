import { useEffect, useRef, useState } from 'preact/hooks';
import type { Control, Frame, Query, Source } from '../../protocol/frame.js';

const INTERVAL = 66;
const RETRY = 1000;
/** An answer that took a time t is followed by a rest of at least this many t, so that the game keeps its thread. */
const REST = 8;

/** An answer that takes longer than this means that the game has stopped, as at a breakpoint. */
const PATIENCE = 1500;

/** Why the frames have stopped coming. */
export interface Outage {
  readonly mode: 'Disconnected' | 'Not responding';
  readonly reason: string;
}

const silence: Outage = {
  mode: 'Not responding',
  reason: 'The game does not answer. It may be busy, or stopped at a breakpoint.',
};

export type Send = (control: Control) => void;

/**
 * Keeps asking for frames, one at a time, and at once when the query changes or a control is sent. A chart comes only
 * once, and is carried over into later frames.
 */
export function useFrames(
  source: Source,
  query: Query,
  isVisible: () => boolean,
  onFrame: (frame: Frame) => void,
): { frame: Frame | undefined; outage: Outage | undefined; send: Send } {
  const [frame, setFrame] = useState<Frame>();
  const [outage, setOutage] = useState<Outage>();
  const link = useRef({ query, onFrame, outage, controls: [] as Control[], wake: () => {} }).current;
  Object.assign(link, { query, onFrame, outage });

  useEffect(() => {
    let chart: Frame['chart'];
    let timer: ReturnType<typeof setTimeout> | undefined;
    let [stopped, asking, wanted] = [false, false, false];
    async function ask(): Promise<number> {
      if (!isVisible()) return INTERVAL;
      const start = performance.now();
      const next = await source({ query: { ...link.query, chartId: chart?.id }, controls: link.controls.splice(0) });
      chart = next.chart && { ...next.chart, chart: next.chart.chart ?? chart?.chart };
      setFrame({ ...next, chart });
      setOutage(undefined);
      link.onFrame(next);
      return Math.min(RETRY, Math.max(INTERVAL, (performance.now() - start) * REST));
    }
    /** What was meant for the game as it was must not reach it later. */
    function fail(next: Outage): void {
      link.controls.length = 0;
      setOutage(next);
    }
    async function poll(): Promise<void> {
      clearTimeout(timer);
      if (stopped || (wanted = asking)) return;
      asking = true;
      const patience = setTimeout(() => fail(silence), PATIENCE);
      const wait = await ask().catch((error: unknown) => {
        chart = undefined;
        fail({ mode: 'Disconnected', reason: error instanceof Error ? error.message : String(error) });
        return RETRY;
      });
      clearTimeout(patience);
      asking = false;
      if (!stopped) timer = setTimeout(poll, wanted ? 0 : wait);
    }
    link.wake = () => void poll();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [source]);
  useEffect(() => link.wake(), [JSON.stringify(query)]);

  function send(control: Control): void {
    if (link.outage) return;
    // Of a drag, only the latest place matters.
    const last = link.controls.at(-1);
    if (
      last?.type === control.type &&
      'to' in last &&
      (last as { asc?: string }).asc === (control as { asc?: string }).asc
    )
      link.controls.pop();
    link.controls.push(control);
    link.wake();
  }
  return { frame, outage, send };
}
