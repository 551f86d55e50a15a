export const stageStyles = `
.stage { --hue: var(--dim); --dashes: none; --line: color-mix(in srgb, var(--border) 55%, transparent); }
.stage h2 { flex: none; }
.stage .legend svg { width: 12px; }
.floor {
  flex: 1; min-height: 0; position: relative; overflow: hidden; background-color: var(--sunk);
  background-image: linear-gradient(var(--line) 1px, transparent 1px), linear-gradient(90deg, var(--line) 1px, transparent 1px);
}
.floor > svg { position: absolute; width: 100%; height: 100%; cursor: grab; user-select: none; touch-action: none; }
.floor > svg.aiming { cursor: crosshair; }
.caption { position: absolute; left: 8px; right: 92px; bottom: 6px; color: var(--dim); font-size: 11px; pointer-events: none; }
.team-0 { --hue: var(--accent); }
.team-1 { --hue: var(--bad); --dashes: 5 2; }
.team-2 { --hue: var(--good); --dashes: 1.5 2; }
.team-3 { --hue: light-dark(#8144d8, #b68cff); --dashes: 6 2 1.5 2; }
.team-4 { --hue: light-dark(#0c8290, #3fc5d4); --dashes: 3 4; }
.stage .disc { fill: color-mix(in srgb, var(--hue) 24%, var(--back)); stroke: var(--hue); stroke-width: 1.5; stroke-dasharray: var(--dashes); }
.body { cursor: pointer; }
.body .facing { pointer-events: none; }
.floor text { fill: var(--text); stroke: var(--sunk); stroke-width: 2.5; paint-order: stroke; font-size: 10px; text-anchor: middle; pointer-events: none; }
.body .halo { fill: transparent; }
.body.selected .halo { stroke: var(--text); }
.body.targeted .halo { stroke: var(--warn); stroke-width: 2; }
.body .facing, .projectile path { stroke: var(--hue); stroke-width: 2; stroke-linecap: round; }
.body .track { fill: var(--wire); } .body .health { fill: var(--good); }
.projectile circle { fill: var(--hue); }
.projectile .homing, .aura path { stroke: var(--hue); stroke-width: 1; stroke-dasharray: 2 4; }
.aura circle { fill: var(--hue); fill-opacity: 0.08; stroke: var(--hue); stroke-opacity: 0.5; }
.aim { fill: var(--warn); fill-opacity: 0.14; stroke: var(--warn); }
.aim.invalid { fill: none; stroke: var(--bad); stroke-dasharray: 4 4; }
.rewind :is(circle, path) { fill: none; stroke: var(--text); stroke-width: 1.4; stroke-dasharray: 3 2; }
.crosshair { stroke: var(--text); pointer-events: none; }
`;
