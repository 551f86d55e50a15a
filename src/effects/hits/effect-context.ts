import type { AbilityDefinition } from '../../api/definition-types.js';
import type { EffectContext, EffectData, EffectOrigin } from '../../api/effect-types.js';
import { count, object, shape, text, type Check } from '../../validation/checks.js';
import { frozenJson } from '../../validation/json.js';
import type { Application } from '../application.js';
import type { EffectWorld } from '../effect-host.js';

/** The grant of the ability that applied an effect: an ability's spec, as effects see it. */
export interface Origin {
  readonly rules: AbilityDefinition;
  readonly handle: number;
  readonly asc: { readonly id: string };
}

export const effectOrigin: Check<EffectOrigin> = shape(
  { ability: text, owner: text, handle: count },
  'ability',
  'owner',
  'handle',
);

export const originRecord = (origin: Origin | undefined): EffectOrigin | undefined =>
  origin && { ability: origin.rules.id, owner: origin.asc.id, handle: origin.handle };

/** An effect outlives its ability, so one that this world does not know is only left out. */
export function originFrom(world: EffectWorld, record: EffectOrigin | undefined): Origin | undefined {
  const rules = record && world.findAbility(record.ability);
  return rules && { rules, handle: record.handle, asc: { id: record.owner } };
}

/** The source object is the grant's, so that a save needs none of the game's objects for a grant that has gone. */
function sourceObjectOf(world: EffectWorld, { rules, handle, asc }: Origin): unknown {
  const grant = world.find(asc.id)?.specsByHandle.get(handle);
  return grant?.rules.id === world.current(rules).id ? grant.sourceObject : undefined;
}

/** Copies and freezes it, because every target, tick and listener of an application shares the one object. */
export const effectData: Check<EffectData> = (value, owner, path) =>
  frozenJson(object(value, owner, path), owner, path) as EffectData;

export function addData(application: Application, checked: EffectData): void {
  application.data = application.data ? Object.freeze({ ...application.data, ...checked }) : checked;
}

/** The key under which a calculation, or a hook that is made from data, is given the application itself. */
export const BEHIND: unique symbol = Symbol('application');

export const applicationBehind = (context: object): Application | undefined =>
  (context as { [BEHIND]?: Application })[BEHIND];

/** What hooks, events and cues are told of the application behind them. */
export function contextOf(world: EffectWorld, application: Application | undefined): EffectContext {
  const origin = application?.origin;
  return {
    data: application?.data,
    ability: origin && world.current(origin.rules),
    sourceObject: origin && sourceObjectOf(world, origin),
    setByCaller: Object.freeze(application?.setByCaller),
  };
}
