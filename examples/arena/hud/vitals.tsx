/** @jsxImportSource react */
import { useSelector } from '@xstate/react';
import type { CSSProperties } from 'react';
import { describeEffect, type Asc } from 'xstate-abilities';
import { metaOf } from './meta.js';
import { usePolled } from './use-polled.js';

/** Renders again only when this attribute changes. */
const useAttribute = (asc: Asc, name: string): number =>
  useSelector(asc.actor, ({ context }) => context.attributes[name] ?? 0);

export function Score({ player }: { player: Asc }) {
  return (
    <p id="score">
      Wave <b>{useAttribute(player, 'wave')}</b> Score <b>{useAttribute(player, 'score')}</b> Best{' '}
      <b>{useAttribute(player, 'best')}</b>
    </p>
  );
}

export function Vitals({ player }: { player: Asc }) {
  const effects = useSelector(player.actor, ({ context }) => context.effects);
  return (
    <div className="vitals">
      <Meter name="health" value={useAttribute(player, 'health')} max={useAttribute(player, 'maxHealth')} />
      <Meter name="mana" value={useAttribute(player, 'mana')} max={useAttribute(player, 'maxMana')} />
      <ul id="buffs" aria-label="Effects">
        {effects.map(({ handle }) => (
          <Buff key={handle} player={player} handle={handle} />
        ))}
      </ul>
    </div>
  );
}

function Meter({ name, value, max }: { name: string; value: number; max: number }) {
  return (
    <div id={name} className="meter" style={{ '--share': `${(100 * value) / max}%` } as CSSProperties}>
      {Math.ceil(value)} {name}
    </div>
  );
}

/** An effect that has a name, with what is left of its shield or its time. */
function Buff({ player, handle }: { player: Asc; handle: number }) {
  const text = usePolled(() => {
    const [running, described] = [player.getEffect(handle), describeEffect(player, handle)];
    const name = described?.kind === 'effect' && metaOf(described).name;
    if (!running || !name) return '';
    const left = described.absorb?.left;
    return `${name} ${left === undefined ? `${(running.remaining / 1000).toFixed(1)} s` : Math.ceil(left)}`;
  });
  return text && <li>{text}</li>;
}
