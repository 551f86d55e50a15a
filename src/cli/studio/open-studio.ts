import type { Known } from '../../data/reading/known.js';
import type { Notice } from '../../inspect/protocol/host.js';
import { serveHosted, type InspectorServer } from '../../inspect/server/serve-inspector.js';
import type { Host } from '../../inspect/session/host.js';
import { messageOf } from '../../validation/checks.js';
import { CommandError, type Terminal } from '../command.js';
import { formatMistake, loadDataFiles, type FileMistake } from '../data-files.js';
import { cardsOf } from './cards.js';
import { LiveSandbox } from './live-sandbox.js';
import { watchFiles } from './watch-files.js';

const TICK_MS = 16;
/** After a stall, such as a laptop's sleep, the sandbox does not catch up. */
const MAX_TICK_MS = 250;
const MAX_MISTAKES = 100;

const plain = (text: string): Notice => ({ text, tone: 'plain' });
const bad = (text: string): Notice => ({ text, tone: 'bad' });

function listed(mistakes: readonly FileMistake[], notice: (text: string) => Notice): Notice[] {
  const shown = mistakes.slice(0, MAX_MISTAKES).map(formatMistake).map(notice);
  return mistakes.length > MAX_MISTAKES ? [...shown, plain(`And ${mistakes.length - MAX_MISTAKES} more.`)] : shown;
}

/** Loads the files into the sandbox if they are good, and says what came of it. */
function reload(live: LiveSandbox, paths: readonly string[], known: Known): Notice[] {
  const runsOn = live.rules.all.length > 0 ? [plain('The last good rules run on.')] : [];
  try {
    const { definitions, mistakes, warnings } = loadDataFiles(paths, { ...known, attributes: known.attributes ?? [] });
    if (!definitions) return [...runsOn, ...listed(mistakes, bad)];
    if (definitions.all.length === 0) return [...runsOn, plain(`Nothing is defined in ${paths.join(', ')}.`)];
    return [{ text: live.adopt(definitions), tone: 'good' }, ...listed(warnings, plain)];
  } catch (error) {
    return [...runsOn, bad(messageOf(error))];
  }
}

/** Serves the inspector on a ticking sandbox that follows the files, until it is closed. */
export async function openStudio(
  paths: readonly string[],
  { port, known }: { readonly port: number; readonly known: Known },
  terminal: Terminal,
): Promise<InspectorServer> {
  const live = new LiveSandbox(known.attributes ?? []);
  let notices: Notice[] = [];
  function load(): void {
    notices = reload(live, paths, known);
    for (const { text, tone } of notices)
      terminal[tone === 'bad' ? 'error' : 'out'](`${text.replace(/\p{Cc}/gu, ' ')}\n`);
  }
  const host: Host = () => ({
    notices: [...notices, ...live.faults],
    cards: cardsOf(live),
    caster: live.sandbox.caster.id,
    onStage: ({ type, asc, to }) => (type === 'move' ? live.move(asc, to) : live.aimAtPoint(to)),
  });
  const server = await serveHosted(live.sandbox.world, { port, controls: true }, host).catch(() => {
    throw new CommandError(`Cannot listen on port ${port}. Leave --port out to get a free one.`);
  });
  live.onWorld = server.show;
  const unwatch = watchFiles(paths, load);
  load();

  let last = performance.now();
  const ticker = setInterval(() => {
    const elapsed = Math.floor(performance.now() - last);
    last += elapsed;
    live.tick(Math.min(elapsed, MAX_TICK_MS));
  }, TICK_MS);

  async function close(): Promise<void> {
    clearInterval(ticker);
    unwatch();
    await server.close();
    live.sandbox.world.destroy();
  }
  return { url: server.url, close };
}
