import type { AbilityDefinition, Asc } from 'xstate-abilities';
import { loadout } from '../rules/match.js';
import { colors, cssColor } from './pen.js';

/** SVG paths, 24 units square. */
const icons: Record<string, string> = {
  bolt: 'M3 21 20 4M12 4h8v8M3 14l4-4M10 21l4-4',
  meteor: 'M3 16a5 5 0 1 0 10 0a5 5 0 1 0-10 0M8 8l6-6M13 11l8-8M16 16l6-6',
  frost: 'M12 2v20M3.3 7l17.4 10M3.3 17 20.7 7M9 3.5l3 3 3-3M9 20.5l3-3 3 3',
  storm: 'M14 2 4 14h7l-1 8 10-12h-7z',
  ward: 'M12 2l8 3v7c0 5-4 8-8 10-4-2-8-5-8-10V5zM12 8v7M8.5 11.5h7',
  dash: 'M4 5l7 7-7 7M13 5l7 7-7 7',
};

function createSlot(list: Element, player: Asc, inputId: string, ability: AbilityDefinition): () => void {
  const slot = list.appendChild(document.createElement('li'));
  slot.style.setProperty('--color', cssColor(colors[ability.id as keyof typeof colors]));
  slot.innerHTML = `<kbd>${inputId}</kbd><small></small><svg viewBox="0 0 24 24"><path d="${icons[ability.id]}"/></svg><b></b><span>${ability.id}</span>`;
  const [count, wait] = [slot.querySelector('small')!, slot.querySelector('b')!];

  return () => {
    const charges = player.getCharges(ability);
    const { remaining, duration } = player.getCooldown(ability);
    const left = charges.max > 0 && charges.count === 0 ? charges.remaining : remaining;
    slot.className = player.isActive(ability) ? 'active' : player.canActivateAbility(ability) ? '' : 'blocked';
    slot.style.setProperty('--share', `${remaining > 0 ? 100 - (100 * remaining) / duration : 100}%`);
    count.textContent = charges.max > 0 ? `${charges.count}/${charges.max}` : '';
    wait.textContent = left > 0 ? (left / 1000).toFixed(1) : '';
  };
}

/** Fills the list, and returns what brings it up to date. */
export function createHotbar(list: Element, player: Asc): () => void {
  const slots = Object.entries(loadout).map(([inputId, ability]) => createSlot(list, player, inputId, ability));
  return () => slots.forEach((update) => update());
}
