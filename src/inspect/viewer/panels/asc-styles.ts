export const ascStyles = `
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
.term .name { white-space: normal; overflow-wrap: anywhere; }
.total { flex: none; min-width: 34px; text-align: right; color: var(--text); }
.abilities .term .name, .abilities .term .name:hover { font-weight: 400; color: inherit; }
.narrow :is(.asc-panel .name, h2) { white-space: normal; overflow-wrap: anywhere; }
.badge { flex: none; padding: 0 6px; border-radius: 8px; color: var(--dim); font-size: 10px; font-weight: 600; line-height: 16px; background: color-mix(in srgb, currentColor 14%, transparent); }
.badge.ready { color: var(--good); } .badge.active { color: var(--accent); } .badge.blocked { color: var(--bad); }
.bar { height: 3px; border-radius: 2px; overflow: hidden; background: var(--border); }
.bar i { display: block; height: 100%; background: var(--hue); }
.end .bar { width: 72px; height: 5px; }
.refusal { margin: 3px 0 1px; color: var(--dim); font-size: 11px; overflow-wrap: anywhere; }
.refusal b { color: var(--bad); font-weight: 600; margin-right: 2px; }
`;
