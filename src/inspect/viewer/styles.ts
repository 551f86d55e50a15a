export const monospace = 'ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace';

/** The palette, the frame of the panels and what they share. */
export const styles = `
:host { all: initial; display: block; width: 100%; height: 100%; min-height: 420px; position: relative; }
* { box-sizing: border-box; margin: 0; padding: 0; scrollbar-width: thin; scrollbar-color: var(--wire) transparent; }
.inspector {
  color-scheme: light dark;
  --back: light-dark(#ffffff, #14171d);
  --raised: light-dark(#f5f6f8, #1b1f27);
  --sunk: light-dark(#fafbfc, #0f1116);
  --border: light-dark(#dfe2e8, #2a303b);
  --wire: light-dark(#a4abb8, #535d6e);
  --text: light-dark(#1b2029, #dde2ea);
  --dim: light-dark(#626b7a, #8f99aa);
  --accent: light-dark(#1f66e0, #62a0ff);
  --good: light-dark(#15803d, #4cc38a);
  --bad: light-dark(#cc2f3a, #ff7b82);
  --warn: light-dark(#ad5f00, #f0b04e);
  --tint: color-mix(in srgb, var(--accent) 14%, var(--back));
  position: absolute; inset: 0; overflow: hidden; container-type: inline-size; direction: ltr;
  background: var(--back); color: var(--text);
  font: 12px/1.4 system-ui, -apple-system, "Segoe UI", sans-serif;
}
.inspector.light { color-scheme: light; }
.inspector.dark { color-scheme: dark; }
.ability, .abilities { --hue: var(--accent); }
.state { --hue: var(--dim); }
.task { --hue: light-dark(#0c8290, #3fc5d4); }
.effect, .effects { --hue: light-dark(#8144d8, #b68cff); }
.attribute { --hue: light-dark(#a8502a, #e89a72); }
.net, .attributes .bar { --hue: var(--good); }
.tag { --hue: light-dark(#b83a86, #f08ac6); }
.cue { --hue: var(--warn); }
.input { --hue: light-dark(#6b7a12, #b9c954); }
.bad { --hue: var(--bad); }

.lost section > * { opacity: 0.55; }
section { display: flex; flex-direction: column; min-width: 0; min-height: 0; background: var(--back); }
header { display: flex; flex: none; align-items: center; gap: 4px; min-height: 32px; padding: 0 8px; background: var(--raised); }
section > header { border-bottom: 1px solid var(--border); }
h2 { flex: 1; font-size: 12px; font-weight: 600; padding-left: 2px; }
h2, .name, .status, .facts, .from { min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
ul, ol { list-style: none; }
.scroll { flex: 1; min-height: 0; overflow: hidden auto; position: relative; }
.mono { font-family: ${monospace}; font-size: 11px; }
.dim, .none { color: var(--dim); }
.none { padding: 4px 10px; }
.empty { position: absolute; inset: 0; display: grid; place-items: center; padding: 20px; color: var(--dim); }
.dot { flex: none; width: 7px; height: 7px; border-radius: 50%; background: var(--hue); }

button, input { font: inherit; color: inherit; background: none; border: 0; }
button { cursor: pointer; text-align: left; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
button.text, button.icon { flex: none; height: 22px; border-radius: 5px; white-space: nowrap; }
button.text { padding: 0 8px; border: 1px solid var(--border); background: var(--back); font-size: 11px; }
button.icon { width: 24px; display: grid; place-items: center; color: var(--dim); }
button.icon svg { width: 15px; fill: none; stroke: currentColor; stroke-width: 1.4; stroke-linecap: round; stroke-linejoin: round; }
button.record svg, button.stop svg { fill: currentColor; }
button.icon.record, button.icon.stop { color: var(--bad); }
button.text:enabled:hover, button.icon:enabled:hover { background: var(--border); }
button.text[aria-pressed="true"], button.icon[aria-pressed="true"] { color: var(--accent); background: var(--tint); border-color: transparent; }
button:disabled { opacity: 0.45; cursor: default; }
input[type="search"] { min-width: 60px; height: 22px; padding: 0 7px; border: 1px solid var(--border); border-radius: 5px; background: var(--back); }
input::placeholder { color: var(--dim); }

.toolbar { min-height: 36px; flex-wrap: wrap; padding: 7px 8px 7px 10px; }
.mode { display: flex; align-items: center; gap: 6px; min-width: 62px; font-weight: 600; color: var(--good); }
.mode::before { content: ""; width: 8px; height: 8px; border-radius: 50%; background: currentColor; }
.mode.paused { color: var(--warn); } .mode.replay { color: var(--accent); }
.mode.recording, .mode.destroyed, .mode.out { color: var(--bad); }
.clock { min-width: 68px; margin-right: 8px; text-align: right; font-size: 12px; }
.rule { width: 1px; height: 16px; margin: 0 4px; background: var(--border); }
.facts { flex: 1 1 0; text-align: right; padding-right: 4px; }
.toolbar nav { display: flex; margin-block: -7px; }
.toolbar nav:empty { display: none; }
.warning { flex-basis: 100%; order: 1; overflow-wrap: anywhere; color: var(--bad); }
.notice {
  position: absolute; z-index: 3; top: 44px; left: 50%; translate: -50%; max-width: 90%; padding: 7px 12px;
  border: 1px solid var(--bad); border-radius: 6px; background: var(--raised); box-shadow: 0 4px 16px #0004; overflow-wrap: anywhere;
}
`;
