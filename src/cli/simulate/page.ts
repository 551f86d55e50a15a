// A view as one HTML page that needs no other file and no network.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Table, View } from './view.js';

const style = `
:root { color-scheme: light dark; --page: #fff; --text: #1c2128; --faint: #59636e; --rule: #dde1e6;
  --line0: #0a62c9; --line1: #c2500a; --line2: #1a7f4b; --line3: #9340bf; --line4: #b3245c; --line5: #756a00; }
@media (prefers-color-scheme: dark) {
  :root { --page: #14171c; --text: #e4e8ee; --faint: #9aa4b1; --rule: #30363f;
    --line0: #62aaff; --line1: #ffa057; --line2: #56d08f; --line3: #cf97f5; --line4: #ff85ad; --line5: #d9cc5a; }
}
body { max-width: 68rem; margin: 2rem auto; padding: 0 1rem; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; }
h1 { font-size: 1.5rem; overflow-wrap: anywhere; }
h2 { margin: 1.75rem 0 0.25rem; font-size: 1.1rem; }
p { margin: 0.25rem 0; }
section { overflow-x: auto; }
section p, th { color: var(--faint); }
table { min-width: min(100%, 33rem); border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.25rem 1.5rem 0.25rem 0; border-bottom: 1px solid var(--rule); text-align: left; }
.number { text-align: right; white-space: nowrap; }
.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 26rem), 1fr)); gap: 0 2rem; }
figure { min-width: 0; margin: 0; }
.uplot, .u-legend { min-width: 0; font: inherit; }
.u-legend th, .u-legend td { border: 0; }
`;

/** A canvas knows no CSS, so the plots are drawn again when the theme or the width changes. */
const script = `
const plots = JSON.parse(document.getElementById('plots').textContent);
let drawn = [];
function draw() {
  const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue('--' + name);
  const axis = { stroke: colour('faint'), grid: { stroke: colour('rule'), width: 1 }, ticks: { show: false } };
  for (const plot of drawn) plot.destroy();
  drawn = plots.map(({ xLabel, x, lines }, index) => {
    const figure = document.querySelectorAll('figure')[index];
    const series = lines.map((line) => ({
      label: line.label,
      stroke: colour('line' + (line.colour % 6)),
      width: 2,
      dash: line.dashed ? [6, 5] : undefined,
      points: { show: x.length === 1 },
      value: (_, y) => (y == null ? '' : y.toFixed(1) + '%'),
    }));
    const options = {
      width: figure.clientWidth,
      height: 280,
      scales: { x: { time: false }, y: { range: [0, 100] } },
      axes: [{ ...axis, label: xLabel }, { ...axis, values: (_, ys) => ys.map((y) => y + '%') }],
      series: [{ label: xLabel, value: (_, at) => at ?? '' }, ...series],
      legend: { markers: { dash: (_, index) => (lines[index - 1]?.dashed ? 'dashed' : 'solid') } },
    };
    return new uPlot(options, [x, ...lines.map(({ y }) => y)], figure);
  });
}
draw();
addEventListener('resize', draw);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);
`;

const escaped = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
const element = (tag: string, text: string): string => `<${tag}>${escaped(text)}</${tag}>`;
const fromUplot = (file: string): string =>
  readFileSync(createRequire(import.meta.url).resolve(`uplot/${file}`), 'utf8').replaceAll('\r', '');

function section({ title, note, columns, names, rows }: Table): string {
  const row = (tag: string, cells: readonly string[]): string =>
    `<tr>${cells.map((cell, column) => `<${tag}${column < names ? '' : ' class="number"'}>${escaped(cell)}</${tag}>`).join('')}</tr>`;
  return `<section aria-label="${escaped(title)}">${element('h2', title)}${note ? element('p', note) : ''}
<table><thead>${row('th', columns)}</thead><tbody>
${rows.map((cells) => row('td', cells)).join('\n')}
</tbody></table></section>`;
}

export function asPage({ title, summary, tables, plots }: View): string {
  const code = `/*\n${fromUplot('LICENSE')}\n*/\n${fromUplot('dist/uPlot.iife.min.js')}\n${script}`;
  const hash = createHash('sha256').update(code).digest('base64');
  const [first, ...others] = tables.map(section);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
${element('title', title)}
<style>${fromUplot('dist/uPlot.min.css')}${style}</style>
${element('h1', title)}
${summary.map((line) => element('p', line)).join('\n')}
${first ?? ''}
<div class="plots">${plots.map((plot) => `<figure>${element('h2', plot.title)}</figure>`).join('')}</div>
${others.join('\n')}
<script type="application/json" id="plots">${JSON.stringify(plots).replaceAll('<', '\\u003c')}</script>
<script>${code}</script>
</html>
`;
}
