// Chooses the words, tables and plots that show a result.
import type { Estimate, Rate, Simulation } from '../../testing/simulate/simulate-types.js';
import type { Change, Path, Result, Results } from './results.js';
import type { Line, Plot, Table, View } from './view.js';

type Format = (value: number) => string;

const digits = new Intl.NumberFormat('en', {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 3,
  roundingPriority: 'morePrecision',
  useGrouping: false,
} as Intl.NumberFormatOptions);
/** Adding 0 turns -0 into 0. */
const amount: Format = (value) => (Math.abs(value) < 100 ? digits.format(value + 0) : value.toFixed(1));
const percent: Format = (share) => `${(100 * share).toFixed(1)}%`;
const seconds: Format = (ms) => `${(ms / 1000).toFixed(2)} s`;
const signed = (format: Format, value: number): string => `${value > 0 ? '+' : ''}${format(value)}`;
const whose = { self: 'own', allies: "allies'", enemies: "enemies'" };

/** A measure's name, and how its numbers are written. */
function describe(path: Path): [name: string, format: Format] {
  if (path[0] === 'wins') return [`${path[1]} wins`, percent];
  if (path[0] === 'draws') return ['draws', percent];
  if (path[0] === 'time') return ['length of a fight', seconds];
  if (path[0] === 'effects') return [`${path[1]}: uptime of ${path[2]}`, percent];
  if (path[0] === 'attributes') return [`${path[1]}: ${path[2]} at the end`, amount];
  const ability = `${path[1]}: ${path[2]}`;
  if (path[3] === 'casts') return [`${ability}, casts`, amount];
  if (path[3] === 'refused') return [`${ability}, refused for ${path[4]}`, seconds];
  return [`${ability}, ${whose[path[4]]} ${path[5]}`, amount];
}

function outcomes({ wins, draws, time }: Simulation): Table {
  const row = (path: Path, figure: Rate | Estimate): string[] => {
    const [name, format] = describe(path);
    return [
      name,
      format('rate' in figure ? figure.rate : figure.mean),
      `${format(figure.low)} to ${format(figure.high)}`,
    ];
  };
  return {
    title: 'Outcome',
    columns: ['', 'Mean', '95% interval'],
    names: 1,
    rows: [
      ...Object.entries(wins).map(([side, rate]) => row(['wins', side], rate)),
      row(['draws'], draws),
      row(['time'], time),
    ],
  };
}

function abilities(result: Simulation): Table {
  const rows = Object.entries(result.abilities).flatMap(([fighter, byId]) =>
    Object.entries(byId).map(([id, { casts, changes, refused }]) => {
      const changed = (['enemies', 'allies', 'self'] as const).flatMap((side) =>
        Object.entries(changes[side]).map(([name, { mean }]) => `${whose[side]} ${name} ${signed(amount, mean)}`),
      );
      const waits = Object.entries(refused).map(([reason, { mean }]) => `${reason} ${seconds(mean)}`);
      return [fighter, id, changed.join(', '), waits.join(', '), amount(casts.mean)];
    }),
  );
  return {
    title: 'Abilities, in a mean fight',
    note: 'An ability is refused while its fighter wants it and it cannot start.',
    columns: ['Fighter', 'Ability', 'Changes', 'Refused', 'Casts'],
    names: 4,
    rows,
  };
}

const effects = (result: Simulation): Table => ({
  title: 'Effects',
  columns: ['On', 'Effect', 'Uptime'],
  names: 2,
  rows: Object.entries(result.effects).flatMap(([fighter, byId]) =>
    Object.entries(byId).map(([id, { uptime }]) => [fighter, id, percent(uptime.mean)]),
  ),
});

const attributes = (result: Simulation): Table => ({
  title: 'At the end of a mean fight',
  note: 'What the winner has left tells how close it was.',
  columns: ['Fighter', 'Attribute', 'Value'],
  names: 2,
  rows: Object.entries(result.attributes).flatMap(([fighter, byName]) =>
    Object.entries(byName).map(([name, { end }]) => [fighter, name, amount(end.mean)]),
  ),
});

function changesTable(title: string, changes: readonly Change[]): Table {
  const rows = changes.map(({ path, before, after, change, low, high }) => {
    const [name, format] = describe(path);
    const interval = low === null || high === null ? 'unknown' : `${signed(format, low)} to ${signed(format, high)}`;
    return [name, format(before), format(after), signed(format, change), interval];
  });
  const note = 'The intervals of all measures hold together, 95 times in 100.';
  return { title, note, columns: ['', 'Before', 'After', 'Change', 'Interval'], names: 1, rows };
}

function verdict(changes: readonly Change[]): string {
  if (changes.some(({ low }) => low === null)) return 'There are too few runs to tell a change from noise.';
  const real = changes.filter(({ beyondNoise }) => beyondNoise).length;
  return `${real === 0 ? 'None' : real} of ${changes.length} measures changed beyond noise.`;
}

function winRates(history: Results['history']): Plot {
  const last = history.at(-1)!.wins;
  const sides = [...new Set(last.flatMap((wins) => Object.keys(wins)))];
  const lines = last.flatMap((_, version) =>
    sides.map((side, colour): Line => ({
      label: version === 0 ? side : `${side}, before`,
      colour,
      dashed: version > 0,
      y: history.map(({ wins }) => 100 * (wins[version]![side]?.rate ?? 0)),
    })),
  );
  return { title: 'Win rate, as the runs add up', xLabel: 'Runs', x: history.map(({ runs }) => runs), lines };
}

/** Cumulative, so that two histograms with different bins can share an axis. */
function lengths(versions: readonly Simulation[]): Plot {
  const edges = versions.flatMap(({ time }) => time.histogram.flatMap(({ from, to }) => [from, to]));
  const moments = [...new Set(edges)].sort((a, b) => a - b);
  const lines = versions.map(({ time, runs }, version): Line => {
    const endedBy = (moment: number): number =>
      time.histogram.reduce(
        (sum, { from, to, count }) => sum + count * Math.min(1, Math.max(0, (moment - from) / (to - from))),
        0,
      );
    const y = moments.map((moment) => (100 * endedBy(moment)) / runs);
    return { label: version === 0 ? 'over' : 'over, before', colour: 2, dashed: version > 0, y };
  });
  return { title: 'Fights that are over', xLabel: 'Seconds', x: moments.map((ms) => ms / 1000), lines };
}

/** `played` names the seed. */
export function viewOf(title: string, played: string, result: Result, history: Results['history']): View {
  const { runs, against, changes = [] } = result;
  const tables = [
    changesTable(
      'Changed beyond noise',
      changes.filter(({ beyondNoise }) => beyondNoise),
    ),
    // How large a change of the outcome may still be hidden tells whether more runs are worth it.
    changesTable(
      'Outcomes within noise',
      changes.filter(({ beyondNoise, path }) => !beyondNoise && path.length <= 2),
    ),
    outcomes(result),
    attributes(result),
    abilities(result),
    effects(result),
  ];
  return {
    title,
    summary: [
      `${runs} ${runs === 1 ? 'fight' : 'fights'}${against ? ' in each version' : ''}, ${played}.`,
      ...(against ? [verdict(changes)] : []),
    ],
    tables: tables.filter(({ rows }) => rows.length > 0),
    plots: [winRates(history), lengths(against ? [result, against] : [result])],
  };
}
