export const hostStyles = `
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
`;
