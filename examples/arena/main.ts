import { mountInspector } from 'xstate-abilities/inspect';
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

/** The first good rules start the match. Later ones change it as it runs, and bad ones leave it alone. */
function load(texts: Record<string, string>): void {
  try {
    const rules = parseRules(texts);
    if (match) match.reload(rules);
    else start((match = createMatch(rules, { latency: 40 })));
    element('mistakes').textContent = '';
  } catch (error) {
    element('mistakes').textContent = `${(error as Error).message}${match ? '\n\nThe last good rules run on.' : ''}`;
  }
}

load(files);
import.meta.hot?.accept('./rule-files.js', (changed) => changed && load(changed.files));
