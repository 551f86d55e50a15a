/** The tree, the ASC's panel, a host's cards, the timeline and the log. */
export const panelStyles = `
.tree input { width: 100%; }
.row { display: flex; align-items: center; gap: 7px; width: 100%; height: 24px; padding-right: 8px; }
.row:hover { background: var(--raised); }
.row[aria-current="true"] { background: var(--tint); box-shadow: inset 2px 0 var(--accent); }
.row.asc { --hue: var(--good); font-weight: 600; }
.row.asc .dot { border-radius: 2px; }
.row.connection { --hue: var(--good); }
.row:not(.active) .dot { background: none; border: 1px solid var(--wire); }
.row .status { flex: 1 1 0; text-align: right; color: var(--dim); font-size: 11px; font-weight: 400; }

.groups { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(250px, 100%), 1fr)); align-content: start; }
.groups > * { min-width: 0; }
details { padding-bottom: 4px; }
summary { padding: 7px 10px 3px; cursor: pointer; color: var(--dim); font-size: 10px; font-weight: 600; letter-spacing: 0.06em; text-transform: uppercase; }
summary .count { margin-left: 3px; font-weight: 400; }
.groups li { padding: 1px 10px; }
.abilities li { padding-block: 3px; }
.abilities li + li { border-top: 1px solid var(--border); }
.abilities .name { font-weight: 600; }
.abilities .name:hover { color: var(--accent); }
.effects li { padding-bottom: 4px; }
.line { display: flex; align-items: center; gap: 0 6px; min-height: 20px; white-space: nowrap; }
.tags .line { flex-wrap: wrap; }
.end { margin-left: auto; }
.from { flex: 1 1 0; }
.holders { white-space: normal; overflow-wrap: anywhere; text-align: right; font-size: 11px; }
.value { min-width: 34px; text-align: right; font-weight: 600; }
.term { min-height: 16px; margin-left: 3px; padding-left: 8px; border-left: 1px solid var(--border); color: var(--dim); font-size: 11px; }
.badge { flex: none; padding: 0 6px; border-radius: 8px; color: var(--dim); font-size: 10px; font-weight: 600; line-height: 16px; background: color-mix(in srgb, currentColor 14%, transparent); }
.badge.ready { color: var(--good); } .badge.active { color: var(--accent); } .badge.blocked { color: var(--bad); }
.bar { height: 3px; border-radius: 2px; overflow: hidden; background: var(--border); }
.bar i { display: block; height: 100%; background: var(--hue); }
.end .bar { width: 72px; height: 5px; }
.refusal { margin: 3px 0 1px; color: var(--dim); font-size: 11px; overflow-wrap: anywhere; }
.refusal b { color: var(--bad); font-weight: 600; margin-right: 2px; }

.host { grid-area: host; }
.notices { flex: none; max-height: 45%; overflow: hidden auto; border-bottom: 1px solid var(--border); }
.notices li { padding: 3px 10px; white-space: pre-wrap; overflow-wrap: anywhere; }
.notices .bad { color: var(--bad); background: color-mix(in srgb, var(--bad) 9%, var(--back)); }
.notices .good, .badge.good { color: var(--good); } .badge.bad { color: var(--bad); }
.columns { flex: 1; min-height: 0; display: flex; gap: 1px; background: var(--border); }
.columns > section { flex: 1; }
.columns .scroll { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(215px, 100%), 1fr)); grid-auto-rows: max-content; gap: 6px; padding: 6px; }
.card { display: flex; flex-direction: column; gap: 3px; min-width: 0; padding: 4px 8px 7px; border: 1px solid var(--border); border-radius: 6px; background: var(--raised); overflow-wrap: anywhere; }
.figures, .commands { display: flex; flex-wrap: wrap; gap: 0 10px; }
.commands { gap: 4px; margin-top: auto; padding-top: 2px; }
.commands input { width: 46px; height: 22px; margin-left: 4px; padding-left: 5px; border: 1px solid var(--border); border-radius: 5px; background: var(--back); color: var(--text); }

.history > header { flex-wrap: wrap; }
.history input { flex: 0 1 150px; width: 60px; }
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

.timeline { flex: 1; min-height: 0; display: flex; flex-direction: column; overflow: hidden; user-select: none; --names: clamp(88px, 11cqw, 170px); }
.axis { flex: none; position: relative; height: 19px; margin-left: var(--names); color: var(--dim); font-size: 10px; }
.axis > * { position: absolute; top: 0; height: 100vh; white-space: nowrap; pointer-events: none; }
.axis span { padding: 3px 4px; border-left: 1px solid color-mix(in srgb, var(--border) 60%, transparent); }
.axis .now { top: 19px; border-left: 1px solid var(--accent); opacity: 0.35; }
.timeline .scroll { z-index: 1; border-top: 1px solid var(--border); }
.lane { display: flex; align-items: start; border-bottom: 1px solid var(--border); }
.lane .name { flex: none; width: var(--names); height: 25px; padding: 0 8px 0 10px; }
.lane .name[aria-current="true"] { color: var(--accent); font-weight: 600; }
.track { flex: 1; min-width: 0; position: relative; overflow: hidden; cursor: grab; }
.track path { stroke: var(--hue); stroke-width: 3; }
.item { position: absolute; height: 16px; font-size: 10px; line-height: 16px; }
.item i { position: absolute; }
.item.span i { height: 100%; border-radius: 3px; border-left: 2px solid var(--hue); background: color-mix(in srgb, var(--hue) 28%, var(--back)); }
.item.mark i { top: 4.5px; left: -3px; width: 7px; height: 7px; rotate: 45deg; background: var(--hue); }
.item span { position: relative; display: block; padding-left: 7px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.item.mark span { color: var(--hue); }
`;
