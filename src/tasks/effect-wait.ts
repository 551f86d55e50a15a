import type { AscEventOf } from '../asc/asc-events.js';
import type { Asc } from '../asc/asc-types.js';
import { effectQuery, matchesEffect, tagsInEffectQuery } from '../effects/effect-query.js';
import type { EffectQuery } from '../effects/effect-types.js';
import { fail, nonNegative } from '../validation/checks.js';
import { checkTags, createWait, report, type Sent, type Wait, type WaitRun } from './watching.js';

type NewsType = 'effect.applied' | 'effect.appliedBySelf' | 'effect.removed' | 'effect.stackChanged' | 'effect.blocked';

/** What the ASC's event of this type says. */
export type News<Type extends NewsType> = Omit<AscEventOf<Type>, 'type'>;

export interface Filtered {
  /** Default: any effect. */
  readonly query?: EffectQuery;
}

/** One running effect, or all that match a query. */
type Picked =
  | { readonly handle: number; readonly query?: undefined }
  | { readonly query: EffectQuery; readonly handle?: undefined };

type Stale = Sent<'effect.invalidHandle', { readonly handle: number }>;

export type RunningEffectWait<Type extends NewsType> = Wait<Picked, News<Type>, Type, Stale>;

/** Reports, as `sentAs`, the events of one type that are about the effects that the input picks. */
export function reportEffects<Result extends object>(
  task: WaitRun<Filtered & { readonly handle?: number | undefined }, Result>,
  asc: Asc,
  heard: NewsType,
  sentAs: NewsType = heard,
): void {
  const { query = {}, handle } = task.input;
  checkTags(task, 'query', tagsInEffectQuery(query));
  task.on(asc, heard, ({ type: _type, ...news }) => {
    const picked =
      handle === undefined ? matchesEffect(task.activation.asc.world.tags, query, news) : news.handle === handle;
    if (picked) report(task, sentAs, news as Result);
  });
}

/** A wait on effects that are running. One that follows a handle ends when that effect is gone. */
export function runningEffectWait<Type extends 'effect.removed' | 'effect.stackChanged'>(
  id: string,
  type: Type,
): RunningEffectWait<Type> {
  return createWait<Picked, News<Type>, Type, Stale>(
    id,
    { handle: nonNegative, query: effectQuery },
    [],
    (task, asc) => {
      const { handle, query } = task.input;
      if ((handle === undefined) === (query === undefined))
        fail(task.label, 'give either input.handle or input.query.');
      reportEffects(task as WaitRun<Filtered, News<Type>>, asc, type);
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
