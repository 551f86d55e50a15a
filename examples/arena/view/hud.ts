import type { Match } from '../rules/match.js';
import { createHotbar } from './hotbar.js';

const REFUSAL_MS = 1500;

const aimingPrompts: Record<string, string> = {
  meteor: 'Click to drop the meteor',
  frost: 'Let go of E to freeze them',
  storm: 'Click to strike, up to three times',
};

const element = (id: string): HTMLElement => document.getElementById(id)!;

function write(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** Returns what brings the page round the canvas up to date. All of it is read from the client's world. */
export function createHud({ client, player, hasStarted }: Match): () => void {
  const updateHotbar = createHotbar(element('hotbar'), player);

  let refusal = { text: '', until: 0 };
  // This also hears a prediction that the server rejects.
  player.on('ability.failed', ({ ability, message, reason }) => {
    refusal = { text: `Cannot cast ${ability?.id}: ${message ?? reason}`, until: client.now + REFUSAL_MS };
  });

  // Every cast is predicted, and the server answers them in order.
  const unanswered: number[] = [];
  player.on('ability.activated', () => unanswered.push(client.now));
  player.on('prediction.settled', ({ accepted }) => {
    const waited = Math.round(client.now - unanswered.shift()!);
    write('network', `${accepted ? 'accepted' : 'rejected'} in ${waited} ms`);
  });

  function prompt(): string {
    if (player.hasTag('State.Dead')) return 'You are down. Back in a moment…';
    const [aiming] = player.getTargetPreviews();
    if (aiming) return aimingPrompts[aiming.ability.id] ?? '';
    return hasStarted() ? '' : 'The bots wait until you move or hit one';
  }

  function meter(attribute: string, max: number): void {
    const value = player.getAttribute(attribute);
    write(attribute, `${Math.ceil(value)} ${attribute}`);
    element(attribute).style.setProperty('--share', `${(100 * value) / max}%`);
  }

  return () => {
    updateHotbar();
    meter('health', player.getAttribute('maxHealth'));
    meter('mana', 100);
    const buffs = player.getEffects({ tags: ['Status'] });
    write('buffs', buffs.map(({ effect, remaining }) => `${effect.id} ${(remaining / 1000).toFixed(1)} s`).join(' · '));
    write('prompt', prompt());
    write('refusal', client.now < refusal.until ? refusal.text : '');
    write('score', `Kills ${player.getAttribute('kills')}`);
  };
}
