import type { AscEventOf } from '../../api/asc-events.js';
import type { Asc } from '../../api/asc-types.js';
import type { EffectQuery } from '../../api/effect-types.js';
import { effectQuery, matchesEffect, tagsInEffectQuery } from '../../effects/definition/effect-query.js';
import { fail, flag, nonNegative } from '../../validation/checks.js';
import { checkTags, createWait, report, type Sent, type Wait, type WaitRun } from './create-wait.js';

type EventType =
  'effect.applied' | 'effect.appliedBySelf' | 'effect.removed' | 'effect.stackChanged' | 'effect.blocked';

/** What the ASC's event of this type says. */
type EventData<Type extends EventType> = Omit<AscEventOf<Type>, 'type'>;

interface Filtered {
  /** Default: any effect. */
  readonly query?: EffectQuery;
}

/** One running effect, or all that match a query. */
type Picked =
  | { readonly handle: number; readonly query?: undefined }
  | { readonly query: EffectQuery; readonly handle?: undefined };

type Stale = Sent<'effect.invalidHandle', { readonly handle: number }>;

type RunningEffectWait<Type extends EventType> = Wait<Picked, EventData<Type>, Type, Stale>;

/** Reports, as `sentAs`, the events of one type that are about the effects that the input picks. */
function reportEffects<Result extends object>(
  task: WaitRun<Filtered & { readonly handle?: number | undefined }, Result>,
  asc: Asc,
  heard: EventType,
  sentAs: EventType = heard,
): void {
  const { query = {}, handle } = task.input;
  checkTags(task, 'query', tagsInEffectQuery(query));
  task.on(asc, heard, ({ type: _type, ...fields }) => {
    const picked =
      handle === undefined ? matchesEffect(task.activation.world, query, fields) : fields.handle === handle;
    if (picked) report(task, sentAs, fields as Result);
  });
}

/** A wait on effects that are running. One that is given a handle ends when that effect is gone. */
function runningEffectWait<Type extends 'effect.removed' | 'effect.stackChanged'>(
  id: string,
  type: Type,
): RunningEffectWait<Type> {
  return createWait<Picked, EventData<Type>, Type, Stale>(
    id,
    { handle: nonNegative, query: effectQuery },
    [],
    (task, asc) => {
      const { handle, query } = task.input;
      if ((handle === undefined) === (query === undefined))
        fail(task.label, 'give either input.handle or input.query.');
      reportEffects(task as WaitRun<Filtered, EventData<Type>>, asc, type);
      if (handle === undefined) return;
      const giveUp = (): void => {
        task.send({ type: 'effect.invalidHandle', handle });
        task.end();
      };
      task.on(asc, 'effect.removed', (removed) => {
        if (removed.handle !== handle) return;
        if (type === 'effect.removed') task.end();
        else giveUp();
      });
      if (!asc.getEffect(handle)) giveUp();
    },
  );
}

interface AppliedInput extends Filtered {
  /** Hears what the watched ASC applies to anyone, instead of what is applied to it. Default false. */
  readonly bySelf?: boolean;
}

type Applied = EventData<'effect.applied'>;

/**
 * Finishes when an effect is executed, stored or stacked. With `repeat` it sends `effect.applied` for each.
 *
 * @example
 * invoke: { src: 'waitEffectApplied', input: { query: { tags: ['Damage'] } }, onDone: 'countering' },
 */
export const waitEffectApplied: Wait<AppliedInput, Applied, 'effect.applied'> = /* @__PURE__ */ createWait<
  AppliedInput,
  Applied,
  'effect.applied'
>('waitEffectApplied', { query: effectQuery, bySelf: flag }, [], (task, asc) =>
  reportEffects(task, asc, task.input.bySelf ? 'effect.appliedBySelf' : 'effect.applied', 'effect.applied'),
);

type Blocked = EventData<'effect.blocked'>;

/**
 * Finishes when an immunity refuses an effect. With `repeat` it sends `effect.blocked` for each.
 *
 * @example
 * invoke: { src: 'waitEffectBlockedByImmunity', input: { query: { tags: ['Spell'] } }, onDone: 'rewarded' },
 */
export const waitEffectBlockedByImmunity: Wait<Filtered, Blocked, 'effect.blocked'> = /* @__PURE__ */ createWait<
  Filtered,
  Blocked,
  'effect.blocked'
>('waitEffectBlockedByImmunity', { query: effectQuery }, [], (task, asc) => reportEffects(task, asc, 'effect.blocked'));

/**
 * Finishes when the effect with a handle, or one that matches a query, is removed. With `repeat` it sends
 * `effect.removed` for each. For a handle that names no running effect it sends `effect.invalidHandle` and ends.
 *
 * @example
 * invoke: { src: 'waitEffectRemoved', input: { query: { effect: burn } }, onDone: 'recovered' },
 */
export const waitEffectRemoved: RunningEffectWait<'effect.removed'> = /* @__PURE__ */ runningEffectWait(
  'waitEffectRemoved',
  'effect.removed',
);

/**
 * Finishes when the effect with a handle, or one that matches a query, gains or loses stacks. With `repeat` it sends
 * `effect.stackChanged` each time. Once a handle names no running effect it sends `effect.invalidHandle` and ends.
 *
 * @example
 * invoke: { src: 'waitEffectStackChange', input: { query: { effect: burn }, repeat: true } },
 * on: { 'effect.stackChanged': { guard: ({ event }) => event.to >= 3, target: 'exploding' } },
 */
export const waitEffectStackChange: RunningEffectWait<'effect.stackChanged'> = /* @__PURE__ */ runningEffectWait(
  'waitEffectStackChange',
  'effect.stackChanged',
);
