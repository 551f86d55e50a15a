import type { CommandName } from '../api/asc-commands.js';
import type { Asc } from '../api/asc-types.js';
import { callable } from '../validation/checks.js';
import { ascCommands } from './asc-commands.js';
import { ascQueries, type AscFields } from './asc-queries.js';
import type { AscState } from './state/asc-state.js';

type Run = (asc: AscState, a: unknown, b: unknown, c: unknown) => unknown;

function subscribe(asc: AscState, given: () => void): ReturnType<Asc['subscribe']> {
  callable(given, asc.label, 'the listener');
  const listener = (): void => given();
  const unsubscribe = (): void => void (asc.subscribers = asc.subscribers.filter((other) => other !== listener));
  if (!asc.dismantled) asc.subscribers = [...asc.subscribers, listener];
  return Object.assign(unsubscribe, { unsubscribe });
}

/** What a game holds of an ASC. Every call passes here, which is how the outermost one is known. */
class AscFacade implements Pick<Asc, AscFields> {
  readonly id: string;
  readonly #state: AscState;
  #subscribe: Asc['subscribe'] | undefined;

  static {
    for (const [name, run] of Object.entries({ ...ascQueries, ...ascCommands }) as [CommandName, Run][]) {
      const isCommand = name in ascCommands;
      function method(this: AscFacade, a: unknown, b: unknown, c: unknown): unknown {
        const asc = this.#state;
        const { world } = asc;
        if (isCommand && world.depth === 0) world.recorder?.(asc, name, [a, b, c]);
        world.depth++;
        try {
          if (isCommand && (world.inspectors.length > 0 || asc.inspectedAlone)) asc.driver.showCommand(name, [a, b, c]);
          return run(asc, a, b, c);
        } finally {
          world.leave();
        }
      }
      Object.defineProperty(this.prototype, name, { value: method, writable: true, configurable: true });
    }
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
