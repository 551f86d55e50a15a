import type { Cue, CueParameters } from '../api/cue-types.js';
import type { Subscription } from '../kernel/emitter.js';
import { ListenerList } from '../kernel/listener-list.js';
import { nameMatches } from '../tags/tag-name.js';
import { tagName, type Tag } from '../tags/tag-table.js';
import { fail, type Check } from '../validation/checks.js';
import type { Application } from './application.js';
import type { EffectHost } from './effect-host.js';
import { contextOf } from './hits/effect-context.js';

export interface LastingCue {
  readonly id: number;
  tag: Tag;
  readonly parameters: CueParameters;
  /** The prediction key that it was added under, or 0. */
  key: number;
  /** Whether an effect holds it, so that `removeCue` leaves it alone. */
  readonly fromEffect: boolean;
  /** The application of the effect that holds it, where this side has made it. */
  cause?: Application;
  /** Whether handlers have been told of its start. */
  started: boolean;
  /** Whether it began before this world knew of it, so that its start is `whileActive` alone. */
  late: boolean;
  /** While handlers are hearing of its start, `removed` waits, so that none hears the two the wrong way round. */
  starting?: boolean;
}

interface Handler {
  tag: Tag;
  handle: ((cue: Cue) => void) | undefined;
  readonly bubble: boolean;
  readonly label: string;
}

export const cueTag: Check<string> = (value, owner, path) => {
  const name = tagName(value, owner, path);
  return nameMatches(name, 'GameplayCue') ? name : fail(owner, `${path} "${name}" must lie under "GameplayCue".`);
};

/** What a handler is told beyond the parameters, which are all that is saved and sent. */
function cueContextOf({ world }: EffectHost, cause: Application): object {
  const { ability, sourceObject, setByCaller } = contextOf(world, cause);
  return { ability: ability?.id, sourceObject, setByCaller };
}

export class CueHandlers {
  size = 0;
  readonly byTag = new Map<Tag, ListenerList<Handler>>();

  on(tag: Tag, handle: (cue: Cue) => void, bubble: boolean): Subscription {
    const handler: Handler = { tag, handle, bubble, label: `a handler of "${tag.name}"` };
    ListenerList.add(this.byTag, tag, handler);
    this.size++;
    return {
      unsubscribe: () => {
        handler.handle = undefined;
        if (ListenerList.remove(this.byTag, handler.tag, handler)) this.size--;
      },
    };
  }

  clear(): void {
    this.byTag.clear();
    this.size = 0;
  }

  /** Runs the most specific handlers, and their parents' for as long as one lets them. */
  dispatch(host: EffectHost, event: Cue['event'], tag: Tag, parameters: CueParameters, cause?: Application): void {
    const { world } = host;
    for (const watcher of world.watchers) watcher.cue?.(host, event, tag, parameters);
    if (this.size === 0) return;
    const source = typeof parameters['source'] === 'string' ? world.find(parameters['source'])?.api : undefined;
    // V8 is several times slower at a spread that is followed by new fields.
    const cue = Object.assign(cause ? cueContextOf(host, cause) : {}, parameters, {
      event,
      tag: tag.name,
      target: host.api,
      source,
    }) as unknown as Cue;

    for (let at: Tag | undefined = tag; at; at = at.parent) {
      const handlers = this.byTag.get(at)?.all;
      if (!handlers) continue;
      for (const handler of handlers) {
        if (!handler.handle || !world.cascade.enter(handler)) continue;
        try {
          handler.handle(cue);
        } catch (error) {
          world.report(error, host);
        }
        world.cascade.leave();
      }
      if (!handlers.some(({ bubble }) => bubble)) return;
    }
  }
}

/** Moves handlers to the tags that their own have been renamed to. */
export function renameCueHandlers({ byTag }: CueHandlers, renamed: (tag: Tag) => Tag | undefined): void {
  for (const handler of [...byTag.values()].flatMap(({ all }) => all)) {
    ListenerList.remove(byTag, handler.tag, handler);
    handler.tag = renamed(handler.tag) ?? handler.tag;
    ListenerList.add(byTag, handler.tag, handler);
  }
}

/** Plays a one-off cue on this side. Without an avatar there is nothing to play it on. */
export function playCue(host: EffectHost, tag: Tag, parameters: CueParameters, cause?: Application): void {
  if (host.avatar !== null) host.world.cueHandlers.dispatch(host, 'executed', tag, parameters, cause);
}

/** Records a lasting cue without telling handlers, so that its holder can note it first. */
export function holdCue(host: EffectHost, tag: Tag, parameters: CueParameters, fromEffect: boolean): LastingCue {
  const { world } = host;
  const cue = { id: world.nextId(), tag, parameters, key: world.key, fromEffect, started: false, late: false };
  (host.cues ??= new Set()).add(cue);
  world.touch(host);
  return cue;
}

function tell(host: EffectHost, event: Cue['event'], cue: LastingCue): void {
  const { tag, parameters, cause } = cue;
  for (const watcher of host.world.watchers) watcher.lastingCue?.(host, event, cue);
  host.world.cueHandlers.dispatch(host, event, tag, parameters, cause);
}

export function startCue(host: EffectHost, cue: LastingCue): void {
  if (cue.started || host.avatar === null || !host.cues?.has(cue)) return;
  cue.started = cue.starting = true;
  if (!cue.late) tell(host, 'active', cue);
  if (host.cues.has(cue)) tell(host, 'whileActive', cue);
  cue.starting = false;
  if (!host.cues.has(cue)) tell(host, 'removed', cue);
}

export function removeCue(host: EffectHost, cue: LastingCue): void {
  if (!host.cues?.delete(cue)) return;
  host.world.touch(host);
  if (cue.started && !cue.starting) tell(host, 'removed', cue);
}
