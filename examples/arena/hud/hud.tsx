/** @jsxImportSource react */
// All that the HUD shows is read from the client's world, which lives outside React.
import { createPortal } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { Match } from '../game/match.js';
import { Hotbar } from './hotbar.js';
import { Prompt, RefusalNotice } from './messages.js';
import { NetworkSettings } from './network-settings.js';
import { Score, Vitals } from './vitals.js';

export function showHud(match: Match, { top, middle, bottom }: Record<'top' | 'middle' | 'bottom', Element>): void {
  const { player } = match;
  const header = (
    <>
      <h1>Arena</h1>
      <Score player={player} />
      <NetworkSettings match={match} />
    </>
  );
  const footer = (
    <>
      <Vitals player={player} />
      <Hotbar player={player} />
      <p className="hint">
        <kbd>WASD</kbd> move · <kbd>Mouse</kbd> aim · <kbd>Click</kbd> fire or confirm · <kbd>Right click</kbd> or{' '}
        <kbd>Esc</kbd> cancel
      </p>
    </>
  );
  createRoot(middle).render(
    <>
      {createPortal(header, top)}
      <Prompt player={player} />
      <RefusalNotice player={player} />
      {createPortal(footer, bottom)}
    </>,
  );
}
