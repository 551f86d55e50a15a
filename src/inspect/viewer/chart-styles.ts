import { monospace } from './styles.js';

export const chartStyles = `
.panels .chart.expanded { grid-area: 2 / 1 / -1 / -1; z-index: 2; }
.canvas {
  flex: 1; min-height: 0; position: relative; overflow: hidden;
  background: radial-gradient(var(--border) 0.8px, transparent 1px) 0 0 / 18px 18px var(--sunk);
}
.canvas > svg { position: absolute; width: 100%; height: 100%; cursor: grab; user-select: none; touch-action: none; font: 10px ${monospace}; text-rendering: geometricPrecision; }
.canvas > svg:active { cursor: grabbing; }
@media (prefers-reduced-motion: no-preference) { .gliding { transition: transform 0.25s; } }
.zoom { position: absolute; right: 6px; bottom: 6px; display: flex; padding: 2px; border: 1px solid var(--border); border-radius: 7px; background: var(--raised); }
.context {
  position: absolute; top: 6px; right: 6px; max-width: 70%; max-height: calc(100% - 48px); overflow: auto; padding: 8px 10px;
  border: 1px solid var(--border); border-radius: 7px; background: var(--raised);
}
.canvas text { fill: var(--text); white-space: pre; }
.node > rect { fill: var(--raised); stroke: var(--wire); }
.node.parent > rect { fill: var(--back); }
.node.region > rect { stroke-dasharray: 5 4; }
.node .title { font-size: 12px; font-weight: 600; }
.node .note, .label .more { fill: var(--dim); }
.node.lit > rect { stroke: var(--accent); stroke-width: 1.4; }
.node.lit.parent .title { fill: var(--accent); }
.node.lit.leaf > rect { fill: color-mix(in srgb, var(--accent) 26%, var(--back)); stroke-width: 2; }
.node.lit.leaf .note { fill: var(--text); }
.canvas .node > rect.ring { fill: none; stroke-width: 1; }
.start { fill: var(--dim); }
.edge { color: var(--wire); }
.edge.trail { color: var(--accent); }
.edge.last { color: var(--warn); }
.wire { fill: none; stroke: currentColor; stroke-width: 1.2; }
.last .wire { stroke-width: 2; }
.tip { fill: currentColor; }
.label rect { fill: var(--back); stroke: var(--border); }
.label text { text-anchor: middle; }
.label.trail rect { stroke: var(--accent); }
.label.last rect { stroke: var(--warn); fill: color-mix(in srgb, var(--warn) 16%, var(--back)); }
.note .action { fill: var(--text); font-weight: 600; }
.note .trail { fill: var(--accent); }
.note .last { fill: var(--warn); font-weight: 600; }
.chart > .tabs { flex: none; margin: 0; overflow-x: auto; white-space: nowrap; border-bottom: 1px solid var(--border); }
.chart > .tabs button { flex: none; height: 26px; }
.chart > .tabs span { color: var(--accent); font-weight: 400; }
`;
