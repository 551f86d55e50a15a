import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { HostCard, HostCommand, HostView } from '../../protocol/host.js';
import type { Send } from '../hooks/use-frames.js';

interface CommandProps {
  readonly command: HostCommand;
  readonly disabled: boolean;
  readonly run: (value?: number) => void;
}

function NumberField({ command: { label, value }, disabled, run }: CommandProps): VNode {
  // Frames keep coming, and must not overwrite what is being typed.
  const [typed, setTyped] = useState<string>();
  function type(field: HTMLInputElement): void {
    setTyped(field.value);
    if (Number.isFinite(field.valueAsNumber)) run(field.valueAsNumber);
  }
  return (
    <label class="dim">
      {label}
      <input
        type="number"
        disabled={disabled}
        value={typed ?? value}
        onInput={(event) => type(event.currentTarget)}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}

function Button({ command: { label, chosen }, disabled, run }: CommandProps): VNode {
  return (
    <button class="text" disabled={disabled} aria-pressed={chosen} onClick={() => run()}>
      {label}
    </button>
  );
}

function Card({ card, live, send }: { card: HostCard; live: boolean; send: Send }): VNode {
  const { id, title, status, text, facts, commands } = card;
  return (
    <div class="card" role="group" aria-label={title}>
      <div class="line">
        <b class="name">{title}</b>
        {status && <span class={`end badge ${status.tone}`}>{status.text}</span>}
      </div>
      {text && <p>{text}</p>}
      <ul class="figures">
        {facts.map(({ name, value }, index) => (
          <li key={index}>
            <span class="dim">{name}</span> <span class="mono">{value}</span>
          </li>
        ))}
      </ul>
      <div class="commands">
        {commands.map((command) => {
          const { label } = command;
          const Control = command.value === undefined ? Button : NumberField;
          const run = (value?: number): void => send({ type: 'command', card: id, label, value });
          return <Control key={label} command={command} disabled={!live || !!command.disabled} run={run} />;
        })}
      </div>
    </div>
  );
}

/** The notices and cards of the program that runs the world. Its commands are off while a recording is shown. */
export function HostPanel({ view, live, send }: { view: HostView; live: boolean; send: Send }): VNode {
  const columns = [...new Set(view.cards.map(({ column }) => column))];
  return (
    <section class="host" aria-label="Commands">
      <ul class="notices mono" aria-label="Notices" aria-live="polite">
        {view.notices.map(({ text, tone }, index) => (
          <li key={index} class={tone}>
            {text}
          </li>
        ))}
      </ul>
      <div class="columns">
        {columns.map((column) => (
          <section key={column} aria-label={column}>
            <div class="scroll">
              {view.cards
                .filter((card) => card.column === column)
                .map((card) => (
                  <Card key={card.id} card={card} live={live} send={send} />
                ))}
            </div>
          </section>
        ))}
      </div>
    </section>
  );
}
