import type { ActorLogic, AnyActorRef, AnyEventObject } from 'xstate';
import type { AscCommand } from '../api/asc-commands.js';
import type { AscEvent } from '../api/asc-events.js';
import type { AscContext, AscSnapshot } from '../api/asc-snapshot.js';
import type { Asc } from '../api/asc-types.js';
import type { AscOptions, World } from '../api/world-types.js';
import { takesCommands } from '../asc/asc-actor.js';
import { ascLifecycle } from '../machines/asc-lifecycle.js';
import { stopEvent } from '../machines/xstate/conventions.js';
import { inputOf, setSnapshot } from '../machines/xstate/internals.js';
import { fail } from '../validation/checks.js';
import { worldStateOf } from './create-world.js';

type Input = AscOptions & { readonly world: World };
type Logic = ActorLogic<AscSnapshot, AscCommand, Input, AnyActorRef['system'], AscEvent>;

/** What the proxy sends itself when its ASC has changed. */
const CHANGED = '@asc.changed';
const noContext: AscContext = { attributes: {}, tags: {}, abilities: [], effects: [] };

/** The ASC behind each proxy. A proxy is `muted` while it passes on a command, whose result it reads itself, and once it has stopped. */
const links = new WeakMap<AnyActorRef, { readonly asc: Asc; muted: boolean }>();

/** The ASC's snapshot as the proxy's. The proxy is done when the ASC's own actor has stopped. */
function mirror({ actor }: Asc): AscSnapshot {
  const snapshot = actor.getSnapshot();
  return snapshot.status === 'stopped' ? ({ ...snapshot, status: 'done' } as AscSnapshot) : snapshot;
}

/**
 * An ASC as the child of a game's own machine. The input is the options of `createAsc`, and the world. Commands go down
 * to the ASC, and its snapshots and events come up. Stopping the child destroys the ASC, and an ASC that is destroyed
 * in any other way fires `onDone`.
 *
 * @example
 * const game = setup({ actors: { ascLogic } }).createMachine({
 *   invoke: { id: 'hero', src: 'ascLogic', input: { world, id: 'hero', attributes: [vitals] } },
 *   on: { equip: { actions: sendTo('hero', { type: 'giveAbility', ability: fireball }) } },
 * });
 */
export const ascLogic: Logic = {
  config: { id: 'asc' },
  // Nothing is made before the start, since `xstate/graph` and React's first render make actors that never start.
  getInitialSnapshot: () =>
    ({ ...ascLifecycle.initial.snapshot, context: noContext, can: takesCommands }) as unknown as AscSnapshot,
  start(_snapshot, { self, emit }) {
    const { world, ...options } = (inputOf(self) ??
      fail(
        'ascLogic',
        'it needs the input { world }. A persisted snapshot has none: keep ASCs with world.save().',
      )) as Input;
    const link = { asc: worldStateOf(world, 'ascLogic').api.createAsc(options), muted: false };
    const changed = (): void => void (link.muted || self.send({ type: CHANGED } as never));
    links.set(self, link);
    link.asc.actor.subscribe(changed);
    link.asc.actor.on('*', emit);
    // This comes after `emit`, since XState drops the listeners of an actor that is done.
    link.asc.actor.on('asc.destroyed', changed);
    setSnapshot(self, mirror(link.asc));
  },
  transition(_snapshot, event: AnyEventObject, { self }) {
    const link = links.get(self)!;
    const stopping = event.type === stopEvent.type;
    link.muted = true;
    try {
      if (stopping) link.asc.destroy();
      else if (event.type !== CHANGED) link.asc.actor.send(event as AscCommand);
    } catch (error) {
      // A world with no `onError` rethrows. XState then ends this actor without a stop, which would leave the ASC behind.
      link.asc.destroy();
      throw error;
    }
    if (stopping) return { ...mirror(link.asc), status: 'stopped' } as AscSnapshot;
    link.muted = false;
    return mirror(link.asc);
  },
  getPersistedSnapshot: ({ status, value, context }) => ({ status, value, context }) as unknown as AscSnapshot,
};
