import { effectQuery } from '../effects/effect-query.js';
import { flag } from '../validation/checks.js';
import { reportEffects, type Filtered, type News } from './effect-wait.js';
import { createWait, type Wait } from './watching.js';

interface Input extends Filtered {
  /** Hears what the watched ASC applies to anyone, instead of what is applied to it. Default false. */
  readonly bySelf?: boolean;
}

type Applied = News<'effect.applied'>;

/** Finishes when an effect is executed, stored or stacked. With `repeat` it sends `effect.applied` for each. */
export const waitEffectApplied: Wait<Input, Applied, 'effect.applied'> = /* @__PURE__ */ createWait<
  Input,
  Applied,
  'effect.applied'
>('waitEffectApplied', { query: effectQuery, bySelf: flag }, [], (task, asc) =>
  reportEffects(task, asc, task.input.bySelf ? 'effect.appliedBySelf' : 'effect.applied', 'effect.applied'),
);
