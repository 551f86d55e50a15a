import type { ModifierOp } from '../api/attribute-types.js';
import type { CueParameters } from '../api/cue-types.js';
import type { ExecutedModifier } from '../api/effect-types.js';
import { meetsRequirements } from '../tags/tag-query.js';
import { finite, listOf, shape, text } from '../validation/checks.js';
import { SKIP_ADVICE, type Application } from './application.js';
import { applyFollowOns } from './apply-effect.js';
import { runAfterExecute, runBeforeExecute } from './attributes/attribute-hooks.js';
import { attributeOf, type Attribute } from './attributes/attribute.js';
import { execute } from './attributes/formula.js';
import { playCue } from './cues.js';
import { modifierOp } from './definition/effect-fields.js';
import { calculate, capturesOf, magnitudeOf } from './definition/magnitude.js';
import type { EffectHost } from './effect-host.js';
import { qualifies, scaled } from './held-modifiers.js';

/** One modifier, worked out and ready to execute. */
export interface Step {
  readonly attribute: Attribute;
  readonly op: ModifierOp;
  readonly magnitude: number;
}

const results = listOf(
  shape<ExecutedModifier>({ attribute: text, op: modifierOp, magnitude: finite }, 'attribute', 'op', 'magnitude'),
);

export function cueParametersOf(
  { rules, level, sourceId, cueParameters }: Application,
  magnitude: number | undefined,
): CueParameters {
  return { magnitude, level, effect: rules.id, ...cueParameters, source: sourceId };
}

/** Computes every magnitude before any is executed. */
export function planSteps(target: EffectHost, application: Application, stacks: number): Step[] {
  const { rules } = application;
  const steps: Step[] = [];
  for (const modifier of rules.modifiers) {
    if (application.skipsModifier(modifier)) continue;
    const attribute = attributeOf(target, modifier.attribute, rules);
    if (!qualifies(modifier, application, target)) continue;
    const magnitude = magnitudeOf(modifier.magnitude, application, target, stacks, modifier.purpose);
    steps.push({ attribute, op: modifier.op, magnitude: scaled(modifier, magnitude, application, stacks) });
  }
  return steps;
}

/** The base, before clamps and hooks, that the steps up to `last` would leave on that step's attribute. */
export function baseAfter(steps: readonly Step[], last: number): number {
  const { attribute } = steps[last]!;
  let { base } = attribute;
  for (let i = 0; i <= last; i++) {
    const step = steps[i]!;
    if (step.attribute === attribute) base = execute(attribute.clamp(base), step.op, step.magnitude);
  }
  return base;
}

function runStep(attribute: Attribute, op: ModifierOp, planned: number, application: Application): void {
  const { rules, host } = attribute;
  const magnitude = rules.beforeExecute ? runBeforeExecute(attribute, op, planned, application) : planned;
  if (magnitude === undefined || host.destroyed) return;
  // A meta attribute may be in use further up the stack, as when damage is returned from inside its own hook.
  const outer = attribute.base;
  attribute.setBase(execute(rules.meta ? rules.base : outer, op, magnitude), application);
  host.world.announcer.flush();
  if (rules.afterExecute && !host.destroyed) runAfterExecute(attribute, op, magnitude, application);
  if (!rules.meta) return;
  attribute.recompute(application, outer);
  host.world.announcer.flush();
}

/** Throws if a step, from this one on, would give a value that is not finite. */
export function checkSteps(steps: readonly Step[], application: Application, from = 0): void {
  for (let i = from; i < steps.length; i++) {
    const { attribute } = steps[i]!;
    attribute.assertFinite(
      attribute.valueAt(attribute.clamp(attribute.assertFinite(baseAfter(steps, i), application))),
      application,
    );
  }
}

/** Throws before the first write if any step would give a value that is not finite. The first step checks itself. */
function runSteps(steps: readonly Step[], application: Application): void {
  checkSteps(steps, application, 1);
  for (const { attribute, op, magnitude } of steps)
    if (!attribute.host.destroyed) runStep(attribute, op, magnitude, application);
}

/** Returns the magnitude of the first modifier that the executions gave. */
function runExecutions(target: EffectHost, application: Application, stacks: number): number | undefined {
  const { rules } = application;
  let first: number | undefined;
  rules.executions.forEach((execution, index) => {
    if (target.destroyed || application.skips(capturesOf(execution))) return;
    try {
      const modifiers = calculate(execution, application, target, stacks) ?? [];
      // Naming the attribute tells a designer more than an index would.
      for (const each of Array.isArray(modifiers) ? (modifiers as Partial<ExecutedModifier>[]) : []) {
        finite(each?.magnitude, rules.label, `the magnitude that executions[${index}] gave for "${each?.attribute}"`);
      }
      const given = results(modifiers, rules.label, `executions[${index}]()`);
      const steps = given
        .filter(({ attribute }) => !application.skipped || target.attributes.has(attribute))
        .map((each) => ({
          op: each.op,
          magnitude: scaled(each, each.magnitude, application, stacks),
          attribute: attributeOf(target, each.attribute, rules, SKIP_ADVICE),
        }));
      runSteps(steps, application);
      first ??= steps[0]?.magnitude;
    } catch (error) {
      target.world.report(error, target);
    }
  });
  return first;
}

/** Runs an instant effect or one tick: modifiers, custom executions, cues, then conditional effects. */
export function executeEffect(target: EffectHost, application: Application, stacks: number): void {
  const { rules } = application;
  const only = rules.fixedModifier;
  let magnitude: number | undefined;
  if (only && !application.skipped) {
    magnitude = scaled(only, only.magnitude as number, application, stacks);
    runStep(attributeOf(target, only.attribute, rules, SKIP_ADVICE), only.op, magnitude, application);
  } else {
    const steps = planSteps(target, application, stacks);
    runSteps(steps, application);
    magnitude = steps[0]?.magnitude;
  }
  if (rules.executions.length > 0) {
    const computed = runExecutions(target, application, stacks);
    magnitude ??= computed;
  }
  if (rules.cues.length > 0) playEffectCues(target, application, magnitude);
  if (rules.conditionalEffects.length === 0) return;
  const due = rules.conditionalEffects.filter(({ sourceRequirements }) =>
    meetsRequirements(application.sourceTags, sourceRequirements),
  );
  applyFollowOns(
    target,
    application,
    due.map(({ effect }) => effect),
  );
}

function playEffectCues(target: EffectHost, application: Application, magnitude: number | undefined): void {
  const parameters = cueParametersOf(application, magnitude);
  for (const name of application.rules.cues) playCue(target, target.world.tags.get(name), parameters);
}
