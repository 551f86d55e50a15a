import type { ComponentChildren, VNode } from 'preact';
import type { AbilityView, AttributeView, EffectView, FormulaView } from '../../protocol/asc.js';
import type { Frame, Selection } from '../../protocol/frame.js';
import { IconButton } from '../icon.js';
import { seconds } from '../seconds.js';
import type { Send } from '../hooks/use-frames.js';

function Bar({ share }: { share: number }): VNode {
  return (
    <div class="bar">
      <i style={{ width: `${Math.min(1, Math.max(0, share)) * 100}%` }} />
    </div>
  );
}

function Group({ title, children }: { title: string; children: VNode[] }): VNode {
  return (
    <details open class={title.toLowerCase()}>
      <summary>
        {title} <span class="count">{children.length}</span>
      </summary>
      {children.length > 0 ? <ul aria-label={title}>{children}</ul> : <p class="none">None</p>}
    </details>
  );
}

function Formulas({ formulas }: { formulas: readonly FormulaView[] }): VNode {
  return (
    <>
      {formulas.map(({ name, text, value }, index) => (
        <div class="line term formula" key={index}>
          <span class="name">
            {name} <span class="mono">= {text}</span>
          </span>
          <span class="end mono" title={value ? undefined : 'It reads what is not known here, such as a target'}>
            {value ?? '?'}
          </span>
        </div>
      ))}
    </>
  );
}

function AbilityItem({
  ability,
  onSelect,
  children,
}: {
  ability: AbilityView;
  onSelect: () => void;
  children: ComponentChildren;
}): VNode {
  const { name, level, active, cooldown, charges } = ability;
  const refusals = ability.refusals.filter(({ reason }) => reason !== 'alreadyActive');
  const status = active > 0 ? 'active' : refusals.length > 0 ? 'blocked' : 'ready';
  return (
    <li>
      <div class="line">
        <button class="name" title="Show its chart" onClick={onSelect}>
          {name}
        </button>
        {level !== 1 && <span class="dim">level {level}</span>}
        {charges.max > 0 && <span class="dim">{`${charges.count}/${charges.max} charges`}</span>}
        <span class="end mono dim">{cooldown.remaining > 0 && seconds(cooldown.remaining)}</span>
        <span class={`badge ${status}`}>{active > 1 ? `${active} active` : status}</span>
        {children}
      </div>
      {cooldown.remaining > 0 && <Bar share={cooldown.remaining / cooldown.duration} />}
      <Formulas formulas={ability.formulas} />
      {refusals.map(({ reason, explanation }, index) => (
        <p class="refusal" key={index}>
          <b>{reason}</b> {explanation}
        </p>
      ))}
    </li>
  );
}

function AttributeItem({ name, value, share, breakdown }: AttributeView): VNode {
  return (
    <li>
      <div class="line">
        <span class="name">{name}</span>
        <span class="end">{share !== undefined && <Bar share={share} />}</span>
        <span class="value mono">{value}</span>
      </div>
      {breakdown.map(({ from, term, total, unused }, index) => (
        <div class="line term" key={index}>
          <span class="name">
            {unused ? (
              <>
                <s>{from}</s> {unused}
              </>
            ) : (
              from
            )}
          </span>
          <span class="end mono">{unused ? <s>{term}</s> : term}</span>
          <span class="total mono">{total}</span>
        </div>
      ))}
    </li>
  );
}

function EffectItem({ name, source, stacks, time, inhibited, shield, immunities, formulas }: EffectView): VNode {
  return (
    <li>
      <div class="line">
        <span class="name">{name}</span>
        {stacks > 1 && <span class="badge">×{stacks}</span>}
        {inhibited && <span class="badge blocked">inhibited</span>}
        {source && <span class="dim from">from {source}</span>}
        <span class="end mono dim">{time ? seconds(time.remaining) : 'infinite'}</span>
      </div>
      {time && <Bar share={time.remaining / time.duration} />}
      {shield && (
        <div class="line term shield">
          <span class="name">shields {shield.attribute}</span>
          <span class="end">
            <Bar share={shield.share} />
          </span>
          <span class="mono">{shield.left} left</span>
        </div>
      )}
      {immunities.map((words, index) => (
        <div class="line term" key={index}>
          <span class="name">{words}</span>
        </div>
      ))}
      <Formulas formulas={formulas} />
    </li>
  );
}

interface Props {
  readonly frame: Frame;
  /** Whether controls may be sent. */
  readonly live: boolean;
  readonly send: Send;
  readonly onSelect: (selection: Selection) => void;
}

export function AscPanel({ frame, live, send, onSelect }: Props): VNode {
  const missing = frame.selection.asc;
  if (!frame.asc)
    return (
      <section class="asc-panel">
        {missing !== undefined && <p class="none">There is no ASC "{missing}" at this moment.</p>}
      </section>
    );
  const { id: asc, destroyed, abilities, attributes, tags, effects, awaitsConfirm } = frame.asc;
  const controls = frame.controls && !frame.replay;
  const disabled = !live || destroyed;
  return (
    <section class="asc-panel" aria-label="Selected ASC">
      <header>
        <h2>{asc}</h2>
        {destroyed && <span class="badge blocked">destroyed</span>}
        {controls && (
          <>
            <button
              class="text"
              disabled={disabled || !awaitsConfirm}
              onClick={() => send({ type: 'confirmInput', asc })}
            >
              Confirm
            </button>
            <button
              class="text"
              disabled={disabled || !awaitsConfirm}
              onClick={() => send({ type: 'cancelInput', asc })}
            >
              Cancel input
            </button>
          </>
        )}
      </header>
      <div class="scroll groups">
        <Group title="Abilities">
          {abilities.map((ability) => {
            const { spec, name, active } = ability;
            return (
              <AbilityItem key={spec} ability={ability} onSelect={() => onSelect({ asc, spec })}>
                {controls && active > 0 && (
                  <IconButton
                    icon="stop"
                    disabled={disabled}
                    label={`Cancel ${name}`}
                    onClick={() => send({ type: 'cancel', asc, spec })}
                  />
                )}
                {controls && (active === 0 || ability.refusals.length === 0) && (
                  <IconButton
                    icon="play"
                    disabled={disabled}
                    label={`Activate ${name}`}
                    onClick={() => send({ type: 'activate', asc, spec })}
                  />
                )}
              </AbilityItem>
            );
          })}
        </Group>
        <div>
          <Group title="Attributes">
            {attributes.map((attribute) => (
              <AttributeItem key={attribute.name} {...attribute} />
            ))}
          </Group>
          <Group title="Tags">
            {tags.map(({ name, count, holders }) => (
              <li key={name} class="line">
                <span class="name">{name}</span>
                <span class="badge">×{count}</span>
                <span class="end dim holders">{holders.join(', ')}</span>
              </li>
            ))}
          </Group>
          <Group title="Effects">
            {effects.map((effect) => (
              <EffectItem key={effect.handle} {...effect} source={effect.source === asc ? undefined : effect.source} />
            ))}
          </Group>
        </div>
      </div>
    </section>
  );
}
