/** @jsxImportSource react */
import { useEffect, useState } from 'react';
import type { Asc } from 'xstate-abilities';
import { isAlive } from '../game/bodies.js';
import { onRefusal, type Refusal } from '../game/refusals.js';
import { metaOf } from './meta.js';
import { usePolled } from './use-polled.js';

const REFUSAL_MS = 2000;

/** What to do next. */
function promptFor(player: Asc): string {
  const [wave, score] = [player.getAttribute('wave'), player.getAttribute('score')];
  if (!isAlive(player)) return `You fell in wave ${wave}, with ${score} points. Again in a moment…`;
  const [aim] = player.getTargetPreviews();
  const recast = player.getAbilityInstances().find((cast) => cast.matches('shielding'));
  const waiting = aim?.ability ?? recast?.spec.ability;
  if (waiting) return metaOf(waiting).prompt ?? '';
  if (!player.hasTag('State.Fighting')) return 'The bots wait until you move or hit one';
  return player.world.getAscs().some((asc) => asc !== player && isAlive(asc)) ? '' : `Wave ${wave} cleared`;
}

export function Prompt({ player }: { player: Asc }) {
  return <p id="prompt">{usePolled(() => promptFor(player))}</p>;
}

export function RefusalNotice({ player }: { player: Asc }) {
  const { world } = player;
  const [last, setLast] = useState<Refusal & { at: number }>();
  useEffect(() => onRefusal(player, (refusal) => setLast({ ...refusal, at: world.now })), [player, world]);
  const text = usePolled(() => {
    // One that names a state, such as a stun, goes when the state does.
    if (!last || world.now > last.at + REFUSAL_MS || (last.state && !player.hasTag(last.state))) return '';
    const { name = last.ability.id } = metaOf(last.ability);
    return `${last.undone ? `${name} was undone` : `Cannot cast ${name}`}: ${last.message}`;
  });
  return (
    <p id="refusal" role="alert">
      {text}
    </p>
  );
}
