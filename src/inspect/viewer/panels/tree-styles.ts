export const treeStyles = `
.tree input { width: 100%; }
.row { display: flex; align-items: center; gap: 7px; width: 100%; height: 24px; padding-right: 8px; }
.row:hover { background: var(--raised); }
.row[aria-current="true"] { background: var(--tint); box-shadow: inset 2px 0 var(--accent); }
.row.asc { --hue: var(--good); font-weight: 600; }
.row.asc .dot { border-radius: 2px; }
.row.connection { --hue: var(--good); }
.row:not(.active) .dot { background: none; border: 1px solid var(--wire); }
.row .status { flex: 1 1 0; text-align: right; color: var(--dim); font-size: 11px; font-weight: 400; }
`;
