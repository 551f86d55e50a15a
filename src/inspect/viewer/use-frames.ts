import { useEffect, useRef, useState } from 'preact/hooks';
import type { Control, Frame, Query, Source } from '../protocol/frame.js';

const INTERVAL = 66;
const RETRY = 1000;
/** An answer that took a time t is followed by a rest of at least this many t, so that the game keeps its thread. */
const REST = 8;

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
): { frame: Frame | undefined; lost: string | undefined; send: Send } {
  const [frame, setFrame] = useState<Frame>();
  const [lost, setLost] = useState<string>();
  const link = useRef({ query, onFrame, controls: [] as Control[], wake: () => {} }).current;
  Object.assign(link, { query, onFrame });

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
      setLost(undefined);
      link.onFrame(next);
      return Math.min(RETRY, Math.max(INTERVAL, (performance.now() - start) * REST));
    }
    async function poll(): Promise<void> {
      clearTimeout(timer);
      if (stopped || (wanted = asking)) return;
      asking = true;
      const wait = await ask().catch((error: unknown) => {
        chart = undefined;
        setLost(error instanceof Error ? error.message : String(error));
        return RETRY;
      });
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
    // Of a drag along the scrubber, only the latest place matters.
    if (control.type === 'seek' && link.controls.at(-1)?.type === 'seek') link.controls.pop();
    link.controls.push(control);
    link.wake();
  }
  return { frame, lost, send };
}
