import type { Frame } from '../protocol/frame.js';

export type Panel = 'Studio' | 'Actors' | 'Chart' | 'Stage' | 'ASC' | 'History';

/** Up to these widths in pixels, the panels take turns; and the chart and the stage do. */
const [NARROW, DOCK] = [560, 940];

/** Which panels there are, and which of them share a place behind tabs. */
export function arrange(
  frame: Frame | undefined,
  width: number,
  wanted: Panel | undefined,
): { classes: string; tabs: Panel[]; chosen: Panel; shows(panel: Panel): boolean } {
  const size = width <= NARROW ? 'narrow' : width <= DOCK ? 'dock' : 'wide';
  const absent: Partial<Record<Panel, boolean>> = { Studio: !frame?.host, Stage: !frame?.hasBodies };
  const all = (['Studio', 'Actors', 'Chart', 'Stage', 'ASC', 'History'] as const).filter((panel) => !absent[panel]);
  const takeTurns = size === 'dock' && absent.Studio && !absent.Stage;
  const tabs: Panel[] = size === 'narrow' ? all : takeTurns ? ['Chart', 'Stage'] : [];
  const first = size === 'dock' ? 'Chart' : absent.Studio ? 'ASC' : 'Studio';
  const chosen = wanted && tabs.includes(wanted) ? wanted : first;
  return {
    classes: `${size}${absent.Studio ? '' : ' hosted'}${absent.Stage ? '' : ' staged'}`,
    tabs,
    chosen,
    shows: (panel) => all.includes(panel) && (!tabs.includes(panel) || panel === chosen),
  };
}

export const layoutStyles = `
.panels { height: 100%; display: grid; gap: 1px; background: var(--border); }
.toolbar { grid-area: bar; } .host { grid-area: host; } .tree { grid-area: tree; } .chart { grid-area: chart; }
.stage { grid-area: stage; } .asc-panel { grid-area: asc; } .history { grid-area: history; }
.wide {
  grid-template: "bar bar bar" auto "tree chart asc" minmax(0, 2fr) "history history asc" minmax(0, 1fr) / 230px minmax(0, 1fr) 340px;
}
.wide.staged {
  grid-template: "bar bar bar bar" auto "tree chart stage asc" minmax(0, 2fr) "history history history asc" minmax(0, 1fr)
    / 200px minmax(0, 6fr) minmax(0, 5fr) 340px;
}
.wide.hosted {
  grid-template: "bar bar bar" auto "host host stage" minmax(0, 9fr) "tree chart asc" minmax(0, 7fr) "history history asc" minmax(0, 4fr)
    / 230px minmax(0, 1fr) max(340px, 30%);
}
.dock {
  grid-template: "bar bar" auto "tree chart" minmax(0, 10fr) "asc asc" minmax(0, 8fr) "history history" minmax(0, 7fr)
    / clamp(130px, 29%, 220px) minmax(0, 1fr);
}
.dock .stage { grid-area: chart; }
.dock.hosted {
  grid-template: "bar bar bar" auto "host host host" minmax(0, 14fr) "tree chart stage" minmax(0, 9fr) "asc asc asc" minmax(0, 5fr) "history history history" minmax(0, 5fr)
    / 150px minmax(0, 1fr) minmax(0, 1fr);
}
.dock.hosted .stage { grid-area: stage; }
.narrow { grid-template: "bar" auto "only" minmax(0, 1fr) / minmax(0, 1fr); }
.narrow .facts { white-space: normal; line-height: 1; }
.narrow .scrubber { flex-basis: 100%; order: 1; }
.narrow > section { grid-area: only; }
.narrow .toolbar nav { flex: 1 0 100%; flex-wrap: wrap; order: 2; margin: 0 -8px -7px -10px; }
.narrow .toolbar nav .tabs:last-child { flex: 1 0 auto; justify-content: space-around; margin: 0; }
`;
