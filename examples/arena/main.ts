import { mountInspector } from 'xstate-abilities/inspect';
import { tryOut } from './game/arena.js';
import { createMatch, type Match } from './game/match.js';
import { parseRules } from './game/rules.js';
import { showHud } from './hud/hud.js';
import { files } from './rule-files.js';
import { bindControls } from './view/controls.js';
import { startGame } from './view/game.js';

const element = (id: string): HTMLElement => document.getElementById(id)!;
let match: Match | undefined;

function start(match: Match): void {
  const inspector = mountInspector([match.client, match.server], element('inspector'));
  const steer = bindControls(element('field'), match.player, () => inspector.paused);
  startGame(element('field'), match, steer);
  showHud(match, { top: element('top'), middle: element('messages'), bottom: element('bottom') });
  // For the browser's console.
  Object.assign(window, { match });
}

/** Some mistakes show only in a cast. That cast is cancelled, and the match goes on. */
const onError = (error: unknown): void => void (element('mistakes').textContent = (error as Error).message);

/** The first good rules start the match. Later ones change it as it runs, and bad ones leave it alone. */
function load(texts: Record<string, string>): void {
  try {
    const rules = parseRules(texts);
    tryOut(rules);
    element('mistakes').textContent = '';
    if (match) match.reload(rules);
    else start((match = createMatch(rules, { latency: 40, onError })));
  } catch (error) {
    element('mistakes').textContent = `${(error as Error).message}${match ? '\n\nThe last good rules run on.' : ''}`;
  }
}

load(files);
import.meta.hot?.accept('./rule-files.js', (changed) => changed && load(changed.files));
