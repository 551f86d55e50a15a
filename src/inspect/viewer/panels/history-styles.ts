export const historyStyles = `
.history > header { flex-wrap: wrap; }
.history input { flex: 1 1 60px; width: 60px; max-width: 150px; }
.history .world:not(.bad) { --hue: var(--text); }
.tabs { display: flex; margin-right: 8px; }
.tabs button { height: 31px; padding: 0 8px; color: var(--dim); font-weight: 600; }
.tabs [aria-selected="true"] { color: var(--text); box-shadow: inset 0 -2px var(--accent); }
.legend { display: flex; flex-wrap: wrap; gap: 0 9px; margin-left: auto; padding: 3px 0; color: var(--dim); font-size: 11px; }
.legend > * { display: flex; align-items: center; gap: 4px; }
.legend [aria-pressed="false"] { text-decoration: line-through; opacity: 0.55; }
.log li { display: flex; gap: 10px; padding: 1px 10px; }
.log li:hover { background: var(--raised); }
.log .at, .log .who, .log .topic { flex: none; width: 10ch; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.log .who { width: clamp(9ch, 10cqw, 22ch); }
/* Ids in a crowd differ at their ends, so a long one loses its start. */
.log .who, .lane .name { direction: rtl; text-align: left; }
.log .at { width: 11ch; text-align: right; color: var(--dim); }
.log .topic, .log .bad .what, .log .good .what { color: var(--hue); }
.log .what { min-width: 0; overflow-wrap: anywhere; }
@container (max-width: 560px) {
  .legend.colours { display: none; }
  .legend { gap: 0 6px; margin-left: 0; }
  .log li { flex-wrap: wrap; gap: 0 8px; padding: 2px 10px; border-bottom: 1px solid var(--border); }
  .log .at, .log .who, .log .topic { width: auto; max-width: 100%; white-space: normal; overflow-wrap: anywhere; }
  .log .what { flex-basis: 100%; }
}

.timeline { flex: 1; min-height: 0; display: flex; flex-direction: column; overflow: clip; user-select: none; --names: clamp(88px, 11cqw, 170px); }
.axis { flex: none; position: relative; height: 19px; margin-left: var(--names); color: var(--dim); font-size: 10px; }
.axis > * { position: absolute; top: 0; height: 100vh; white-space: nowrap; pointer-events: none; }
.axis span { padding: 3px 4px; border-left: 1px solid color-mix(in srgb, var(--border) 60%, transparent); }
.axis .now { top: 19px; border-left: 1px solid var(--accent); opacity: 0.35; }
.axis .redefine { z-index: 2; height: 18px; padding: 2px 4px; translate: -100%; background: var(--warn); color: var(--back); pointer-events: auto; }
.axis .redefine::after { content: ""; position: absolute; top: 0; right: 0; height: 100vh; border-right: 1px dashed var(--warn); pointer-events: none; }
.unknown { background: repeating-linear-gradient(135deg, transparent 0 5px, color-mix(in srgb, var(--wire) 40%, transparent) 5px 7px); }
.track .unknown { position: absolute; height: 100%; overflow: hidden; white-space: nowrap; color: var(--dim); font-size: 10px; }
.timeline .details { flex: none; z-index: 3; padding: 2px 10px; border-top: 1px solid var(--border); background: var(--raised); font-size: 11px; overflow-wrap: anywhere; }
.timeline .scroll { z-index: 1; border-top: 1px solid var(--border); }
.lane { display: flex; align-items: start; border-bottom: 1px solid var(--border); }
.lane .name { flex: none; width: var(--names); height: 25px; padding: 0 8px 0 10px; }
.lane .name[aria-current="true"] { color: var(--accent); font-weight: 600; }
.lane.destroyed .name { color: var(--dim); }
.lane .name small { color: var(--bad); font-size: 10px; }
.timeline.narrow { --names: 0px; }
.narrow .lane { display: block; }
.narrow .lane .name { display: block; width: 100%; height: 18px; }
.track svg { display: block; position: relative; width: 100%; }
.track { flex: 1; min-width: 0; position: relative; overflow: clip; cursor: grab; }
.track path { stroke: var(--hue); stroke-width: 3; }
.item { position: absolute; height: 16px; font-size: 10px; line-height: 16px; }
.item i { position: absolute; }
.item:focus-visible { z-index: 1; outline-offset: 1px; border-radius: 3px; scroll-margin: 4px; }
.item.span i { width: 100%; height: 100%; border-radius: 3px; border-left: 2px solid var(--hue); background: color-mix(in srgb, var(--hue) 28%, var(--back)); }
.item.span.open i { border-left: 0; border-radius: 0 3px 3px 0; }
.item.mark i { top: 4.5px; left: -3px; width: 7px; height: 7px; rotate: 45deg; background: var(--hue); }
.item span { position: absolute; padding-left: 7px; white-space: nowrap; }
.item.mark span { color: var(--hue); }
`;
