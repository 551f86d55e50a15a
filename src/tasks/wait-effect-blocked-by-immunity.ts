import { effectQuery } from '../effects/effect-query.js';
import { reportEffects, type Filtered, type News } from './effect-wait.js';
import { createWait, type Wait } from './watching.js';

type Blocked = News<'effect.blocked'>;

/** Finishes when an immunity refuses an effect. With `repeat` it sends `effect.blocked` for each. */
export const waitEffectBlockedByImmunity: Wait<Filtered, Blocked, 'effect.blocked'> = /* @__PURE__ */ createWait<
  Filtered,
  Blocked,
  'effect.blocked'
>('waitEffectBlockedByImmunity', { query: effectQuery }, [], (task, asc) => reportEffects(task, asc, 'effect.blocked'));
