import type { ModifierOp } from '../api/attribute-types.js';
import type { CueParameters } from '../api/cue-types.js';
import type { EffectData, EffectResult, ExecutedModifier } from '../api/effect-types.js';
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
import { addData, effectData } from './hits/effect-context.js';
import { Outcome, resultOfChange } from './hits/outcome.js';
import { drainShields, lossOf, planAbsorption, removeIfSpent, type Absorption } from './hits/shields.js';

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
  { rules, level, sourceId, cueParameters, data }: Application,
  magnitude: number | undefined,
): CueParameters {
  const parameters = { magnitude, level, effect: rules.id, ...cueParameters, source: sourceId };
  return data ? { ...parameters, data } : parameters;
}

/** A cue's parameters with the id of the ability behind them, for a client, which is not sent the application. */
export const withAbility = (parameters: CueParameters, { origin }: Application): CueParameters =>
  origin ? { ability: origin.rules.id, ...parameters } : parameters;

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

/** Executes one modifier: `beforeExecute`, shields, the clamp, then `afterExecute`. Returns the real change. */
function runStep(
  attribute: Attribute,
  op: ModifierOp,
  planned: number,
  application: Application,
  outcome: Outcome | undefined,
): number {
  const { rules, host } = attribute;
  const magnitude = rules.beforeExecute ? runBeforeExecute(attribute, op, planned, application) : planned;
  if (magnitude === undefined || host.destroyed) return (outcome?.add(attribute.name, 0, 0), 0);
  // A meta attribute may be in use further up the stack, as when damage is returned from inside its own hook.
  const outer = attribute.base;
  const from = rules.meta ? rules.base : outer;
  let wanted = execute(from, op, magnitude);
  let loss = lossOf(from, op, magnitude);
  let absorbed = 0;
  let absorptions: readonly Absorption[] | undefined;
  if (host.shields?.size && loss > 0 && !outcome?.owed) {
    attribute.assertFinite(wanted, application);
    const plan = planAbsorption(host, application, attribute.name, loss);
    drainShields((absorptions = plan.absorptions));
    for (const watcher of host.world.watchers)
      for (const { effect, taken } of absorptions) watcher.absorbed?.(effect, taken);
    [absorbed, loss] = [loss - plan.rest, plan.rest];
    if (absorbed > 0) wanted = from - loss;
  }
  const base = attribute.setBase(wanted, application);
  // Where nothing cut it, the loss is exact, which the difference of two bases is not.
  const change = base === wanted ? 0 - loss : base - from;
  outcome?.add(attribute.name, change, absorbed);
  host.world.announcer.flush();
  if (absorptions) for (const { effect } of absorptions) removeIfSpent(effect);
  if (rules.afterExecute && !host.destroyed)
    runAfterExecute(attribute, application, { op, magnitude, change, absorbed });
  if (rules.meta) {
    attribute.recompute(application, outer);
    host.world.announcer.flush();
  }
  return change;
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
function runSteps(steps: readonly Step[], application: Application, outcome: Outcome | undefined): void {
  checkSteps(steps, application, 1);
  for (const { attribute, op, magnitude } of steps)
    if (!attribute.host.destroyed) runStep(attribute, op, magnitude, application, outcome);
}

/** Returns the magnitude of the first modifier that the executions gave. */
function runExecutions(
  target: EffectHost,
  application: Application,
  stacks: number,
  outcome: Outcome | undefined,
): number | undefined {
  const { rules } = application;
  const add = (data: EffectData): void => addData(application, effectData(data, rules.label, 'the added data'));
  let first: number | undefined;
  rules.executions.forEach((execution, index) => {
    if (target.destroyed || application.skips(capturesOf(execution))) return;
    try {
      const modifiers = calculate(execution, application, target, stacks, add) ?? [];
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
      runSteps(steps, application, outcome);
      first ??= steps[0]?.magnitude;
    } catch (error) {
      target.world.report(error, target);
    }
  });
  return first;
}

/** Runs an instant effect or one tick: modifiers, custom executions, cues, then conditional effects. */
export function executeEffect(
  target: EffectHost,
  application: Application,
  stacks: number,
  outcome: Outcome | undefined,
): void {
  const { rules } = application;
  const only = rules.fixedModifier;
  let magnitude: number | undefined;
  if (only && !application.skipped) {
    magnitude = scaled(only, only.magnitude as number, application, stacks);
    runStep(attributeOf(target, only.attribute, rules, SKIP_ADVICE), only.op, magnitude, application, outcome);
  } else {
    const steps = planSteps(target, application, stacks);
    runSteps(steps, application, outcome);
    magnitude = steps[0]?.magnitude;
  }
  if (rules.executions.length > 0) {
    const computed = runExecutions(target, application, stacks, outcome);
    magnitude ??= computed;
  }
  finishExecution(target, application, magnitude);
}

/** Runs an instant effect. The commonest kind, a plain number that lands whole, makes no result of its own. */
export function executeInstant(target: EffectHost, application: Application, owed: boolean): EffectResult {
  const { rules } = application;
  if (!rules.fixedResult || application.skipped || application.data || target.shields?.size) {
    const outcome = new Outcome(owed);
    executeEffect(target, application, 1, outcome);
    return outcome.toResult(0, application.data);
  }
  const { attribute, op, magnitude } = rules.fixedModifier!;
  const change = runStep(
    attributeOf(target, attribute, rules, SKIP_ADVICE),
    op,
    magnitude as number,
    application,
    undefined,
  );
  finishExecution(target, application, magnitude as number);
  return change === magnitude ? rules.fixedResult : resultOfChange(attribute, change);
}

function finishExecution(target: EffectHost, application: Application, magnitude: number | undefined): void {
  const { rules } = application;
  if (rules.cues.length > 0) playEffectCues(target, application, magnitude);
  if (rules.conditionalEffects.length > 0) applyConditionalEffects(target, application);
}

function applyConditionalEffects(target: EffectHost, application: Application): void {
  const due = application.rules.conditionalEffects.filter(({ sourceRequirements }) =>
    meetsRequirements(application.sourceTags, sourceRequirements),
  );
  applyFollowOns(
    target,
    application,
    due.map(({ effect }) => effect),
  );
}

function playEffectCues(target: EffectHost, application: Application, magnitude: number | undefined): void {
  const parameters = withAbility(cueParametersOf(application, magnitude), application);
  for (const name of application.rules.cues) playCue(target, target.world.tags.get(name), parameters, application);
}
