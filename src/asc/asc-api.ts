import { commandFields, type CommandName } from '../api/asc-commands.js';
import type { Asc } from '../api/asc-types.js';
import { inspect } from '../machines/xstate/driven-actor.js';
import { callable } from '../validation/checks.js';
import { runCommand } from './asc-commands.js';
import { ascQueries, type AscFields } from './asc-queries.js';
import { eventOf } from './command-events.js';
import type { AscState } from './state/asc-state.js';

type Run = (asc: AscState, a: unknown, b: unknown, c: unknown) => unknown;

function subscribe(asc: AscState, given: () => void): ReturnType<Asc['subscribe']> {
  callable(given, asc.label, 'the listener');
  const listener = (): void => given();
  const unsubscribe = (): void => void asc.subscribers?.delete(listener);
  if (!asc.state.dismantled) (asc.subscribers ??= new Set()).add(listener);
  return Object.assign(unsubscribe, { unsubscribe });
}

/** Inspectors see a call of a method as the event that equals it. */
function showAndRun(asc: AscState, name: CommandName, a: unknown, b: unknown, c: unknown): unknown {
  inspect({ type: '@xstate.event', sourceRef: undefined, actorRef: asc.actor, event: eventOf(name, [a, b, c]) });
  return runCommand(asc, name, a, b, c);
}

/** What a game holds of an ASC. Every call passes here, which is how the outermost one is known. */
class AscFacade implements Pick<Asc, AscFields> {
  readonly id: string;
  readonly #state: AscState;
  #subscribe: Asc['subscribe'] | undefined;

  static {
    const define = (name: string, value: (this: AscFacade, a: unknown, b: unknown, c: unknown) => unknown): void =>
      void Object.defineProperty(this.prototype, name, { value, writable: true, configurable: true });
    for (const [name, run] of Object.entries(ascQueries) as [string, Run][])
      define(name, function (a, b, c) {
        return this.#state.world.call(run, this.#state, a, b, c);
      });
    for (const name of Object.keys(commandFields) as CommandName[])
      define(name, function (a, b, c) {
        const asc = this.#state;
        const { world } = asc;
        world.noteCommand(asc, name, a, b, c);
        return world.call(asc.observed || world.inspected ? showAndRun : runCommand, asc, name, a, b, c);
      });
  }

  static stateOf(value: unknown): AscState | undefined {
    return typeof value === 'object' && value !== null && #state in value ? value.#state : undefined;
  }

  constructor(state: AscState) {
    this.id = state.id;
    this.#state = state;
  }

  get world(): Asc['world'] {
    return this.#state.world.api;
  }

  get actor(): Asc['actor'] {
    return this.#state.actor;
  }

  get owner(): unknown {
    return this.#state.owner;
  }

  get avatar(): unknown {
    return this.#state.avatar;
  }

  get team(): Asc['team'] {
    return this.#state.team;
  }

  get destroyed(): boolean {
    return this.#state.destroyed;
  }

  get version(): number {
    return this.#state.version;
  }

  get subscribe(): Asc['subscribe'] {
    return (this.#subscribe ??= (listener) => subscribe(this.#state, listener));
  }

  toJSON(): object {
    return { asc: this.id };
  }
}

export function createAscApi(state: AscState): Asc {
  return new AscFacade(state) as unknown as Asc;
}

export function ascStateOf(value: unknown): AscState | undefined {
  return AscFacade.stateOf(value);
}
