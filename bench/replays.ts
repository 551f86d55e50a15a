import { readdirSync, readFileSync } from 'node:fs';
import { record, replay } from 'xstate-abilities';
import { createAutopilot } from '../examples/arena/game/autopilot.js';
import { createMatch } from '../examples/arena/game/match.js';
import { parseRules, type Rules } from '../examples/arena/game/rules.js';
import { figure, type Row } from './report.js';

const MATCH_MS = 600_000;
const FRAME_MS = 1000 / 60;
const KEYFRAME_MS = 5000;
const SEEKS = 100;

/** The benchmark runs from a bundle, in the repository's root. */
function readArena(): Rules {
  const folder = 'examples/arena/rules';
  return parseRules(
    Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(`${folder}/${name}`, 'utf8')])),
  );
}

function timed(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Ten minutes of the arena at 100 ms of latency, recorded on its server. */
export function measureReplays(): Row[] {
  const rules = readArena();
  const match = createMatch(rules, { latency: 100 });
  const steer = createAutopilot(match.player);
  const recorder = record(match.server, { keyframeInterval: KEYFRAME_MS });
  while (match.server.now < MATCH_MS) match.tick(FRAME_MS, steer());
  const json = JSON.stringify(recorder.stop());

  const whole = replay(JSON.parse(json), { definitions: rules.all, keyframes: false });
  const wholeMs = timed(() => whole.seek(whole.endsAt));
  const played = replay(JSON.parse(json), { definitions: rules.all });
  // The first seek goes to the end of a recording that has just been opened. The others hop about in both directions.
  const moments = Array.from(
    { length: SEEKS },
    (_, at) => (played.endsAt * (SEEKS - ((at * 37) % SEEKS))) / SEEKS - at * 47,
  );
  const slowest = Math.max(...moments.map((moment) => timed(() => played.seek(moment))));
  const { message } = whole.divergence ?? played.divergence ?? {};
  if (message) throw new Error(message);
  return [
    { label: 'the recording', detail: `${figure(json.length / 1e6)} MB of JSON` },
    {
      label: `the slowest of ${SEEKS} seeks`,
      detail: `${figure(slowest)} ms / ${figure(wholeMs)} ms from the start`,
      value: slowest / wholeMs,
      unit: '×',
      atMost: 0.05,
    },
  ];
}
