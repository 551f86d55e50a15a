import type { Asc } from '../asc/asc-types.js';
import { attributeOf } from '../effects/attribute.js';
import { finite, oneOf } from '../validation/checks.js';
import type { TaskRun } from './task-run.js';
import { flips, report, type WaitRun } from './watching.js';

const comparisons = {
  greaterThan: (a: number, b: number): boolean => a > b,
  greaterThanOrEqualTo: (a: number, b: number): boolean => a >= b,
  lessThan: (a: number, b: number): boolean => a < b,
  lessThanOrEqualTo: (a: number, b: number): boolean => a <= b,
  exactlyEqualTo: (a: number, b: number): boolean => a === b,
  notEqualTo: (a: number, b: number): boolean => a !== b,
};

/** A test of a number: `{ comparison: 'lessThan', value: 30 }`. */
export interface Threshold {
  readonly comparison: keyof typeof comparisons;
  readonly value: number;
}

/** Whether the comparison holds, and the number that was compared. */
export interface Crossing {
  readonly matches: boolean;
  readonly value: number;
}

export const thresholdFields = {
  comparison: /* @__PURE__ */ oneOf(.../* @__PURE__ */ Object.keys(comparisons)),
  value: finite,
};

export function passes(number: number, { comparison, value }: Threshold): boolean {
  return comparisons[comparison](number, value);
}

/** The current value of the attribute that a field of the input names. Throws if the ASC has none. */
export function readAttribute(
  task: Pick<TaskRun, 'activation' | 'label'>,
  asc: Asc,
  field: string,
  name: string,
): number {
  const host = task.activation.asc.world.stateOf(asc, task.label, 'input.asc');
  return attributeOf(host, name, { label: `${task.label}, input.${field}` }).current;
}

/** With `repeat` it reports the first verdict and each flip. Without, only a verdict that passes. */
export function reviewThreshold(
  task: WaitRun<Threshold, Crossing>,
  type: string,
  value: number,
  matches: boolean = passes(value, task.input),
): void {
  if (flips(task, matches) && (matches || task.input.repeat)) report(task, type, { matches, value });
}
