// What a game sees of a world through the public API. It reads named fields only, because later releases add others.
import type { Asc, AscEvent, World } from 'xstate-abilities';
import { show } from './game.js';

/** One moment of a trace. */
export interface Sight {
  readonly after: string;
  readonly now: number;
  /** The events and cues since the last sight, in order. */
  readonly heard: readonly string[];
  /** The facts that differ from the last sight, with null for one that has gone. */
  readonly changed: Readonly<Record<string, string | null>>;
}

const eventFields: Partial<Record<AscEvent['type'], readonly string[]>> = {
  'ability.given': ['ability'],
  'ability.removed': ['ability'],
  'ability.activated': ['ability'],
  'ability.committed': ['ability'],
  'ability.failed': ['ability', 'reason'],
  'ability.ended': ['ability', 'cancelled', 'output'],
  'attribute.changed': ['attribute', 'from', 'to', 'source', 'effect'],
  'effect.applied': ['effect', 'source', 'level', 'tags', 'sourceTags'],
  'effect.removed': ['effect', 'expired', 'tags', 'sourceTags'],
  'effect.stackChanged': ['effect', 'from', 'to'],
  'effect.blocked': ['effect', 'by'],
  'gameplay.event': ['tag', 'magnitude', 'data'],
  'tag.changed': ['tag', 'count'],
  'montage.started': ['montage', 'section'],
  'montage.stopped': ['montage', 'outcome'],
  'asc.destroyed': [],
};
const specFields = ['level', 'inputId', 'dynamicTags', 'sourceObject', 'grantedBy', 'activeCount', 'inputPressed'];
const effectFields = ['source', 'level', 'stacks', 'duration', 'endsAt', 'inhibited', 'grantedTags'];
const cueFields = ['event', 'tag', 'target', 'source', 'magnitude', 'level', 'effect', 'location', 'colour'];

function* factsOf(asc: Asc): Generator<[name: string, value: unknown]> {
  for (const [name, value] of Object.entries(asc.getAttributes()))
    yield [name, `${asc.getBaseAttribute(name)} ${value}`];
  for (const tag of asc.getTags().names) yield [`tag ${tag}`, asc.getTagCount(tag, { exact: true })];
  for (const info of asc.getEffects()) yield [`effect ${info.handle} ${info.effect.id}`, show(info, effectFields)];
  for (const spec of asc.getAbilities()) {
    const { handle, ability, setByCaller } = spec;
    const name = `spec ${handle} ${ability.id}`;
    yield [name, show(spec, specFields)];
    if (Object.keys(setByCaller).length > 0) yield [`${name} setByCaller`, JSON.stringify(setByCaller)];
    const [cooldown, charges] = [asc.getCooldown(handle), asc.getCharges(handle)];
    if (cooldown.duration > 0) yield [`${name} cooldown`, show(cooldown, ['duration', 'endsAt'])];
    if (charges.max > 0) yield [`${name} charges`, show(charges, ['count', 'max', 'remaining'])];
    for (const [index, { actor }] of asc.getAbilityInstances(handle).entries())
      yield [`${name} state ${index}`, JSON.stringify(actor?.getSnapshot().value)];
  }
  yield ['avatar', asc.avatar === null ? 'none' : asc.avatar === asc ? 'itself' : 'given'];
  if (asc.getMontage())
    yield ['montage', show(asc.getMontage(), ['montage', 'rate', 'position', 'startedAt', 'section'])];
  if (asc.getCameraMode()) yield ['camera', JSON.stringify(asc.getCameraMode())];
}

export class Observer {
  private heard: string[] = [];
  private facts = new Map<string, string>();

  readonly onWorld = (world: World): void => {
    world.onCue('GameplayCue', (cue) => this.heard.push(`${world.now} cue ${show(cue, cueFields)}`));
  };

  readonly onAsc = (asc: Asc): void => {
    for (const [type, names] of Object.entries(eventFields))
      asc.on(type as AscEvent['type'], (event) => {
        this.heard.push(`${asc.world.now} ${asc.id} ${type} ${show(event, names)}`);
      });
  };

  look(world: World, after: string): Sight {
    const { heard, facts: before } = this;
    const facts = new Map<string, string>();
    for (const asc of world.getAscs())
      for (const [name, value] of factsOf(asc)) facts.set(`${asc.id} ${name}`, String(value));
    const names = [...new Set([...before.keys(), ...facts.keys()])].filter((n) => before.get(n) !== facts.get(n));
    [this.heard, this.facts] = [[], facts];
    return { after, now: world.now, heard, changed: Object.fromEntries(names.map((n) => [n, facts.get(n) ?? null])) };
  }
}
