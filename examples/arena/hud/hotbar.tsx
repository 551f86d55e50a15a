/** @jsxImportSource react */
import { useSelector } from '@xstate/react';
import type { CSSProperties } from 'react';
import { describeAbility, type AbilityDefinition, type Asc } from 'xstate-abilities';
import { metaOf } from './meta.js';
import { usePolled } from './use-polled.js';

/** SVG paths, 24 units square. */
const icons: Record<string, string> = {
  bolt: 'M3 21 20 4M12 4h8v8M3 14l4-4M10 21l4-4',
  meteor: 'M3 16a5 5 0 1 0 10 0a5 5 0 1 0-10 0M8 8l6-6M13 11l8-8M16 16l6-6',
  frost: 'M12 2v20M3.3 7l17.4 10M3.3 17 20.7 7M9 3.5l3 3 3-3M9 20.5l3-3 3 3',
  storm: 'M14 2 4 14h7l-1 8 10-12h-7z',
  ward: 'M12 2l8 3v7c0 5-4 8-8 10-4-2-8-5-8-10V5zM12 8v7M8.5 11.5h7',
  dash: 'M4 5l7 7-7 7M13 5l7 7-7 7',
};

export function Hotbar({ player }: { player: Asc }) {
  const specs = useSelector(player.actor, ({ context }) => context.abilities);
  return (
    <ul id="hotbar" aria-label="Hotbar">
      {specs.map(({ handle, inputId }) => {
        const ability = player.getAbility(handle)?.ability;
        return ability && <Slot key={handle} player={player} ability={ability} inputId={String(inputId)} />;
      })}
    </ul>
  );
}

interface Props {
  readonly player: Asc;
  readonly ability: AbilityDefinition;
}

function Slot({ player, ability, inputId }: Props & { inputId: string }) {
  const { id } = ability;
  const state = usePolled(() =>
    player.isActive(ability) ? 'active' : player.canActivateAbility(ability) ? '' : 'blocked',
  );
  const name = usePolled(() => metaOf(describeAbility(player, ability)).name ?? id);
  const count = usePolled(() => countOf({ player, ability }));
  return (
    <li className={`${id} ${state}`} tabIndex={0} aria-label={name} aria-describedby={`${id}-tooltip`}>
      <kbd>{inputId}</kbd>
      <small>{count}</small>
      <svg viewBox="0 0 24 24" aria-hidden>
        <path d={icons[id]} />
      </svg>
      <Cooldown player={player} ability={ability} />
      <span>{name}</span>
      <div id={`${id}-tooltip`} role="tooltip">
        <strong>{name}</strong>
        <Description player={player} ability={ability} />
      </div>
    </li>
  );
}

/** The charges that are left, or the strikes of a storm, which its chart counts in its context. */
function countOf({ player, ability }: Props): string {
  const { count, max } = player.getCharges(ability);
  if (max > 0) return `${count}/${max}`;
  const [cast] = player.getAbilityInstances(ability);
  const struck = cast?.isActive && cast.actor?.getSnapshot().context.struck;
  return typeof struck === 'number' ? `${cast!.value('strikes') - struck}/${cast!.value('strikes')}` : '';
}

function Cooldown({ player, ability }: Props) {
  const tenths = usePolled(() => {
    const charges = player.getCharges(ability);
    return Math.ceil((charges.max > 0 && charges.count === 0 ? charges : player.getCooldown(ability)).remaining / 100);
  });
  if (tenths === 0) return null;
  const { cooldown, charges } = describeAbility(player, ability);
  const share = (tenths * 100) / (charges?.recharge ?? cooldown ?? 1);
  return <b style={{ '--share': `${100 - 100 * share}%` } as CSSProperties}>{(tenths / 10).toFixed(1)}</b>;
}

/** The numbers are those that a cast would use now, so they follow each reload of the rules. */
function Description({ player, ability }: Props) {
  const facts = usePolled(() => {
    const { cost, cooldown, charges, values } = describeAbility(player, ability);
    return [
      cost.mana ? `${cost.mana} mana` : 'Free',
      values.range && `${values.range} m range`,
      cooldown && `${cooldown / 1000} s cooldown`,
      charges?.recharge && `${charges.max} charges, ${charges.recharge / 1000} s each`,
    ]
      .filter(Boolean)
      .join(' · ');
  });
  return (
    <>
      <p className="facts">{facts}</p>
      <p>{usePolled(() => describeAbility(player, ability).text)}</p>
    </>
  );
}
