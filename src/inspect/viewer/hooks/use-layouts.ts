import { useEffect, useState } from 'preact/hooks';
import type { Chart } from '../../protocol/chart.js';
import { layOut, type Layout } from '../chart-layout.js';
import { loadLayoutEngine } from '../layout-engine.js';

type Outcome = readonly Layout[] | Error;

let engine: ReturnType<typeof loadLayoutEngine> | undefined;
/** By the chart's JSON, so that viewers share it and a reconnection keeps it. */
const finished = new Map<string, Outcome>();
const keys = new WeakMap<Chart, string>();

async function layOutBothWays(chart: Chart): Promise<Outcome> {
  try {
    const elk = await (engine ??= loadLayoutEngine());
    return [await layOut(elk, chart, 'DOWN'), await layOut(elk, chart, 'RIGHT')];
  } catch (error) {
    return error instanceof Error ? error : new Error(String(error));
  }
}

/** A chart laid out downwards and across, or undefined while that is being worked out. */
export function useLayouts(chart: Chart | undefined): Outcome | undefined {
  const [, setReady] = useState<Outcome>();
  if (chart && !keys.has(chart)) keys.set(chart, JSON.stringify(chart));
  const key = chart ? keys.get(chart)! : '';
  useEffect(() => {
    if (!chart || finished.has(key)) return;
    void layOutBothWays(chart).then((outcome) => {
      finished.set(key, outcome);
      setReady(outcome);
    });
  }, [key]);
  return finished.get(key);
}
