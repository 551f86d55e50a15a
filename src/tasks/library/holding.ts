import type { Asc } from '../../api/asc-types.js';
import type { EffectDefinition, EffectOptions, EffectSpec } from '../../api/effect-types.js';
import { targetIds, type TargetData, type Vector } from '../../api/target-data.js';
import type { TargetFilter } from '../../api/targeting-types.js';
import type { TaskLogic } from '../../api/task-types.js';
import { prepareAbilityEffect } from '../../asc/activation/ability-effects.js';
import type { AscState } from '../../asc/state/asc-state.js';
import { targetData } from '../../asc/state/event-payload.js';
import { placeHold, releaseHold, type Hold } from '../../asc/state/holds.js';
import type { Application } from '../../effects/application.js';
import { applyEffect, checkInputs } from '../../effects/apply-effect.js';
import { effectDefinition } from '../../effects/definition/effect-fields.js';
import { particulars } from '../../effects/effect-spec.js';
import { findImmunity } from '../../effects/hits/immunities.js';
import { holdApplied, releaseEffects } from '../../effects/holders.js';
import { updateEffect } from '../../effects/update-effect.js';
import { nothing } from '../../kernel/lists.js';
import { whole } from '../../kernel/timer.js';
import { vector } from '../../spatial/vector.js';
import { tagNames, type Tag } from '../../tags/tag-table.js';
import { anything, either, fail, isObject, nonNegative, object, type Check } from '../../validation/checks.js';
import { isDefinition } from '../../validation/definition.js';
import type { TagName } from '../../validation/register.js';
import { createTask, taskInput } from '../define-task.js';
import { passesFilter, targetFilter } from '../targeting/filter.js';
import type { TaskRun } from '../task-run.js';

interface Applying extends Omit<EffectOptions, 'tags'> {
  /** A lasting effect. If it has a duration, that may end it sooner. */
  readonly effect?: EffectDefinition | EffectSpec;
}

type Run<Input> = TaskRun<Input, void, undefined, never>;

const applyingFields = {
  ...particulars,
  source: anything,
  effect: /* @__PURE__ */ either((effect) => (isObject(effect) && 'effect' in effect ? object : effectDefinition)),
};

/** The task's effect, as it would be applied now. `options` is the part of its input that describes the application. */
function prepare(task: Run<Applying>, options: EffectOptions): Application {
  const given = Object.entries(options).filter(([name]) => name in applyingFields && name !== 'effect');
  const application = prepareAbilityEffect(task.activation, task.input.effect!, Object.fromEntries(given));
  if (application.rules.duration === undefined)
    fail(task.label, `input.effect must be a lasting effect, and "${application.rules.id}" is instant.`);
  return application;
}

function addHold(task: Run<Applying>, target: AscState, tags: readonly Tag[]): Hold {
  const held: Hold = { target, task: task.serial, activation: task.activation, tags, effects: [] };
  (task.holds ??= new Map()).set(target, held);
  placeHold(held);
  return held;
}

function applyUnder(held: Hold, application: Application): void {
  const { target } = held;
  const handles = holdApplied(target, application, applyEffect(target, application));
  // A listener of the application may have ended the task.
  if (!target.holds!.has(held)) return releaseEffects(target, handles);
  const gone = held.effects;
  held.effects = handles;
  releaseEffects(target, gone);
}

/** By the age of their targets, which is the same in a restored world. */
const inOrder = (holds: Iterable<Hold>): Hold[] => [...holds].sort((a, b) => a.target.serial - b.target.serial);

function releaseAll({ holds }: Run<Applying>): void {
  if (holds) inOrder(holds.values()).forEach(releaseHold);
}

/** What was applied at the ability's level follows it. A stack that another holder has set to another level stays. */
function followLevel({ holds, input, activation }: Run<Applying>, before: number): void {
  if (!holds || input.level !== undefined || !isDefinition(input.effect)) return;
  for (const { target, effects } of inOrder(holds.values()))
    for (const handle of effects)
      if (target.effects.get(handle)?.application.level === before)
        updateEffect(target, handle, { level: activation.spec.level });
}

interface HoldInput extends Applying {
  /** Tags for the target to have. */
  readonly tags?: readonly TagName[];
  /** An ASC, its id, or target data. Default: the caster. Those that are gone are passed over. */
  readonly to?: Asc | string | TargetData;
}

function targetsOf({ activation: { asc, world }, input: { to = asc.api }, label }: Run<HoldInput>): AscState[] {
  const ids = typeof to === 'string' ? [to] : Array.isArray(to) && targetIds(targetData(to, label, 'input.to'));
  const named = ids ? ids.flatMap((id) => world.find(id) ?? []) : [world.stateOf(to, label, 'input.to')];
  // A client predicts only its caster, and is told of the others.
  return [...new Set(named)].filter((target) => world.side.decidesEffects || target === asc);
}

function startHolding(task: Run<HoldInput>): void {
  const { world } = task.activation;
  const { tags: names = [], ...options } = task.input;
  if (!options.effect && !task.input.tags) fail(task.label, 'it needs input.tags or input.effect.');
  const tags = world.tags.all(names, `${task.label}, input.tags`);
  const application = options.effect && prepare(task, options);
  const targets = targetsOf(task);
  // A target that lacks an attribute is found before any other is touched.
  if (application && world.side.decidesEffects) for (const target of targets) checkInputs(target, application.copy());
  for (const target of targets) {
    if (!task.live || target.destroyed) continue;
    const held = addHold(task, target, tags);
    world.announcer.flush();
    if (application && task.live) applyUnder(held, application.copy());
  }
}

/**
 * Holds `tags` and a lasting `effect` on the caster, or on `to`, until the task ends, however that happens. It takes an
 * application's options, such as `setByCaller`, and never finishes by itself.
 *
 * @example
 * invoke: { src: 'hold', input: { tags: ['State.Invulnerable'] } },
 * after: { 400: 'recovering' },
 */
export const hold: TaskLogic<HoldInput> = /* @__PURE__ */ createTask<HoldInput>({
  id: 'hold',
  input: /* @__PURE__ */ taskInput({ ...applyingFields, tags: tagNames, to: anything }),
  start: startHolding,
  levelChanged: followLevel,
  stop: releaseAll,
});

interface AuraInput extends Applying {
  /** A lasting effect. */
  readonly effect: EffectDefinition | EffectSpec;
  readonly radius: number;
  /** The sphere's centre. Default: it follows the caster. */
  readonly at?: Vector;
  /** Default: everyone but the caster. */
  readonly filter?: TargetFilter;
  /** How long the effect stays on a body that has left, in milliseconds. Default 0. */
  readonly linger?: number;
}

/** Whoever knows `hold` would take these for tags that go on the bodies. */
const noTags: Check = (_, owner, path) =>
  fail(owner, `${path} is an option of "hold". To give a tag to those inside, pass "grantedTags".`);

function bodiesInside({ asc, world: { spatial }, activation, input, label }: Run<AuraInput>): Set<AscState> {
  // A caster without an avatar has no place to follow.
  if (!input.at && asc.avatar === null) return new Set();
  const bodies = spatial.overlap(input.at ?? spatial.positionOf(asc), input.radius);
  const passing = bodies.filter((body) => passesFilter(body, asc, input.filter));
  return new Set(passing.map((body) => activation.world.stateOf(body, label, 'what spatial.overlap returns')));
}

/** A new try in every tick must not roll a chance again, or report or spend the same immunity each time. */
const mayTryAgain = (target: AscState, application: Application): boolean =>
  application.rules.chance === undefined &&
  !findImmunity(target, application, false) &&
  !findImmunity(target, application, true);

function keepEffectOn(task: Run<AuraInput>, target: AscState): void {
  const held = task.holds?.get(target);
  if (held?.effects.some((handle) => target.effects.has(handle))) return;
  const application = prepare(task, task.input);
  if (!held || mayTryAgain(target, application)) applyUnder(held ?? addHold(task, target, nothing), application);
}

function letGo(task: Run<AuraInput>, held: Hold): void {
  task.holds!.delete(held.target);
  releaseHold(held);
}

/** Brings the holds in line with who is inside. A body that is lingering has a timer, named by its id. */
function look(task: Run<AuraInput>, sinceLastLook: number): void {
  const { world } = task.activation;
  const { clock } = world;
  if (!world.side.decidesEffects) return;
  const inside = bodiesInside(task);
  const lingering = new Set(task.timers?.map(({ owner }) => owner.name));
  // A game moves its bodies between ticks, so one that is outside now left right after the last look.
  const leftAt = Math.max(task.startedAt, clock.after(-sinceLastLook));
  const endsAt = leftAt + clock.span(task.input.linger ?? 0);
  for (const id of lingering) {
    const target = world.find(id);
    if (!target || !task.holds?.has(target) || inside.has(target)) task.clearTimer(id);
  }
  for (const held of inOrder([...(task.holds?.values() ?? nothing)].filter(({ target }) => !inside.has(target)))) {
    const { id, destroyed } = held.target;
    if (lingering.has(id) && !destroyed) continue;
    if (whole(endsAt) > clock.now && !destroyed) task.setDeadline(id, endsAt);
    else letGo(task, held);
  }
  for (const target of inside) if (task.live && !target.destroyed) keepEffectOn(task, target);
}

/**
 * Holds a lasting `effect` on each body that touches a sphere, and for `linger` after it leaves. The authority looks
 * when the task starts and at the end of every tick. When the task ends, the effect goes from everyone at once.
 *
 * @example
 * invoke: { src: 'applyAura', input: { effect: burn, radius: 5, filter: { relation: 'enemy' } } },
 * after: { 3000: 'done' },
 */
export const applyAura: TaskLogic<AuraInput> = /* @__PURE__ */ createTask<AuraInput>({
  id: 'applyAura',
  input: /* @__PURE__ */ taskInput(
    { ...applyingFields, tags: noTags, radius: nonNegative, at: vector, filter: targetFilter, linger: nonNegative },
    'effect',
    'radius',
  ),
  start(task) {
    // A wrong effect is an error even while nobody is inside.
    prepare(task, task.input);
    look(task, 0);
  },
  tick: look,
  timer(task, id) {
    const target = task.activation.world.find(id);
    const held = target && task.holds?.get(target);
    // It may have come back since the last look.
    if (held && !bodiesInside(task).has(target)) letGo(task, held);
  },
  levelChanged: followLevel,
  stop: releaseAll,
});
