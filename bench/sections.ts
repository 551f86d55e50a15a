import { cpus } from 'node:os';
import { measureData } from './data.js';
import { measureExplore } from './explore.js';
import { measureFight } from './fight.js';
import { measureBundle, measureHeap } from './footprint.js';
import { measureForks } from './forks.js';
import { measureFrames } from './frames.js';
import { measureGrowth } from './growth.js';
import { measureInspector } from './inspector.js';
import { measureNetwork } from './network.js';
import { measurePatching } from './patching.js';
import { measureProjectiles } from './projectiles.js';
import { measureReaders } from './readers.js';
import { measureReplays } from './replays.js';
import { count, figure, isMissed, printRows, type Row } from './report.js';
import { measureSaving } from './saving.js';
import { measureSimulate } from './simulate.js';
import { measureCasts, measureEffects, measureIsolation, measureScaling, measureWorkingSet } from './speed.js';

const sections: Record<string, [title: string, measure: () => Row[] | Promise<Row[]>]> = {
  casts: ['One operation at 1,000 ASCs, against B: a cast on stock XState with no game rules', measureCasts],
  effects: ['One operation on a clamped attribute, at 1,000 ASCs', measureEffects],
  scaling: ['One operation at 10,000 ASCs, against 1,000', measureScaling],
  cache: ['Work on 1,000 ASCs in a world of 10,000, against a world of those alone', measureWorkingSet],
  isolation: ['Work on one attribute among many unrelated effects, against one', measureIsolation],
  growth: ['Ten times as much of one thing, on one ASC or from one', measureGrowth],
  frames: ['Fighters that each make a chart cast once a second, at 60 frames a second', measureFrames],
  fight: ['A whole fight from data: 1,000 fighters with projectiles, auras and shields', measureFight],
  projectiles: ['Projectiles, and the index of bodies', measureProjectiles],
  data: ['Abilities from data, with formulas', measureData],
  network: ['Real WebSocket clients on loopback', measureNetwork],
  saving: [
    'Saving and restoring busy ASCs',
    () =>
      measureSaving().map(({ job, ascs, bytes, ms, tenfoldMs, ratio }) => ({
        label: job,
        detail: `${figure(tenfoldMs)} ms for ${count(ascs * 10)} / ${figure(ms)} ms for ${count(ascs)} (${figure(bytes / 1e6)} MB)`,
        value: ratio,
        unit: '×',
      })),
  ],
  forks: ['Copying a world of ten ASCs in mid-cast, against B', measureForks],
  replays: ['Seeking in ten minutes of the arena, against playing them from the start', measureReplays],
  patching: ['Redefining, against saving and restoring the world', measurePatching],
  simulate: ['A one-minute duel of two four-ability kits, against its casts alone', measureSimulate],
  inspector: [
    'A cast with an inspector attached, against one without',
    async () =>
      (await measureInspector()).map(({ cast, aloneUs, inspectedUs, ratio }) => ({
        label: cast,
        detail: `${figure(inspectedUs)} µs / ${figure(aloneUs)} µs`,
        value: ratio,
        unit: '×',
        atMost: 2,
      })),
  ],
  explore: ['A whole search by explore, against B', measureExplore],
  heap: ['Heap for an ASC with 8 attributes and 4 per-actor abilities', measureHeap],
  bundle: ["The README's example, bundled", measureBundle],
  readers: [
    "Reading ten times the rows of Unreal's files",
    () =>
      measureReaders().map(({ reader, rows, ms, tenfoldMs, ratio }) => ({
        label: reader,
        detail: `${figure(tenfoldMs)} ms / ${figure(ms)} ms for ${count(rows)} rows`,
        value: ratio,
        unit: '×',
      })),
  ],
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(sections, name));
if (unknown !== undefined) {
  if (unknown !== '--help') console.error(`There is no section "${unknown}".`);
  console.log('Usage: npm run bench -- [--cpu-prof] [section...]\n');
  printRows(Object.entries(sections).map(([label, [detail]]) => ({ label, detail })));
  process.exit(unknown === '--help' ? 0 : 2);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
const targets: Row[] = [];
for (const name of asked.length > 0 ? asked : Object.keys(sections)) {
  const [title, measure] = sections[name]!;
  console.log(`\n${name}: ${title}`);
  const rows = await measure();
  printRows(rows);
  targets.push(...rows.filter(({ atMost }) => atMost !== undefined));
}
const met = targets.filter((row) => !isMissed(row)).length;
console.log(`\n${met} of ${targets.length} targets met, in ${Math.round(process.uptime())} s.`);
