import type { CueParameters } from '../../api/cue-types.js';
import type { EffectResult } from '../../api/effect-types.js';
import type { ActiveEffect } from '../../effects/active-effect.js';
import type { Application } from '../../effects/application.js';
import { announceApplied, applyFollowOns, checkInputs, findRefusal, refused } from '../../effects/apply-effect.js';
import type { Attribute } from '../../effects/attributes/attribute.js';
import { execute } from '../../effects/attributes/formula.js';
import { holdCue, playCue, type LastingCue } from '../../effects/cues.js';
import { deniesOverflow, stacksAfterStacking } from '../../effects/definition/stack-rules.js';
import type { EffectHost } from '../../effects/effect-host.js';
import { durationOf } from '../../effects/effect-timing.js';
import { cueParametersOf, planSteps, withAbility } from '../../effects/execute-effect.js';
import { heldMagnitudes } from '../../effects/held-modifiers.js';
import { Outcome } from '../../effects/hits/outcome.js';
import { drainShields, lossOf, planAbsorption, shieldAfterApplying, shieldAmount } from '../../effects/hits/shields.js';
import { findEffects } from '../../effects/remove-effect.js';
import { findStack, stacksOnceApplied } from '../../effects/stacking.js';
import { whole } from '../../kernel/timer.js';
import { meetsRequirements } from '../../tags/tag-query.js';
import type { Tag } from '../../tags/tag-table.js';
import type { ClientState, OpenKey } from './client-state.js';
import { reconcile } from './reconcile.js';
import type { CueState, EffectState } from './replica.js';

/** Turns what a client does inside a prediction window into predictions. Anything else is left to the server. */
export class Predictor {
  constructor(readonly client: ClientState) {}

  /** Only the server can roll a chance, or apply an effect that it defines in another way. */
  mayApply(target: EffectHost, { rules }: Application): boolean {
    return this.windowOn(target) !== undefined && rules.chance === undefined && !this.client.agreement.differs(rules);
  }

  applyEffect(target: EffectHost, application: Application, owed: boolean): EffectResult {
    const { rules } = application;
    if (!this.mayApply(target, application)) return refused('network');
    const window = this.windowOn(target)!;
    checkInputs(target, application);
    const refusal = findRefusal(target, application, owed);
    if (refusal) return refused(refusal);
    const result =
      rules.duration === undefined ? this.execute(window, application, owed) : this.hold(window, application);
    if (!result.ok) return result;
    for (const query of rules.removeEffects)
      for (const other of findEffects(target, query))
        if (other.handle !== result.handle) this.removeEffect(other, Infinity);
    applyFollowOns(target, application, rules.followOn?.applied);
    if (rules.duration === undefined) announceApplied(target, application, 0);
    return result;
  }

  removeEffect(effect: ActiveEffect, stacks: number): boolean {
    const window = this.windowOn(effect.host);
    if (!window) return false;
    window.replica.predictions.push({ kind: 'remove', key: window.key, handle: effect.handle, stacks });
    reconcile([window.replica]);
    return true;
  }

  executeCue(host: EffectHost, tag: Tag, parameters: CueParameters): void {
    const window = this.windowOn(host);
    if (!window) return;
    window.playedCues.push(tag);
    playCue(host, tag, parameters);
  }

  holdCue(host: EffectHost, tag: Tag, parameters: CueParameters): LastingCue | undefined {
    const window = this.windowOn(host);
    if (!window) return undefined;
    const { key, replica } = window;
    const local = holdCue(host, tag, parameters, false);
    replica.startedCues.set(local, '');
    replica.predictions.push({ kind: 'cue', key, cue: { tag, parameters, key, effect: 0, late: false, local } });
    return local;
  }

  /** The window that is open, if it is this ASC's own, and its ability is the same on the server. */
  private windowOn(host: EffectHost): OpenKey | undefined {
    const window = this.client.keys.get(host.world.key);
    return window?.replica.asc === host && !this.client.differs(window.spec) ? window : undefined;
  }

  /** Predicts an instant effect's modifiers only. Hooks, meta attributes and custom executions are left to the server. */
  private execute(window: OpenKey, application: Application, owed: boolean): EffectResult {
    const { key, replica } = window;
    const { asc } = replica;
    const planned = planSteps(asc, application, 1);
    const outcome = new Outcome(owed);
    const bases = new Map<Attribute, number>();
    const steps = planned.flatMap(({ attribute, op, magnitude }) => {
      if (attribute.rules.meta) return [];
      const from = bases.get(attribute) ?? attribute.base;
      const loss = lossOf(from, op, magnitude);
      const rest = loss > 0 && !owed ? this.absorb(window, application, attribute, loss) : loss;
      const step = rest === loss ? { op, magnitude } : { op: 'add' as const, magnitude: -rest };
      const wanted = execute(from, step.op, step.magnitude);
      const base = attribute.clamp(wanted);
      bases.set(attribute, base);
      outcome.add(attribute.name, base === wanted ? 0 - rest : base - from, loss - rest);
      return { attribute: attribute.name, ...step };
    });
    replica.predictions.push({ kind: 'execute', key, application, steps });
    reconcile([replica]);
    // A cue that tells of an execution's result has to wait for it.
    const cues = application.rules.executions.length > 0 ? [] : application.rules.cues;
    for (const name of cues)
      this.executeCue(
        asc,
        asc.world.tags.get(name),
        withAbility(cueParametersOf(application, planned[0]?.magnitude), application),
      );
    return outcome.toResult(0, application.data);
  }

  /** Predicts what shields take of a loss, and returns the rest. They are drained at once, for the next step to see. */
  private absorb({ key, replica }: OpenKey, application: Application, { name }: Attribute, loss: number): number {
    const { absorptions, rest } = planAbsorption(replica.asc, application, name, loss);
    drainShields(absorptions);
    for (const { effect, taken } of absorptions)
      replica.predictions.push({ kind: 'absorb', key, handle: effect.handle, taken });
    return rest;
  }

  private hold({ key, replica, purpose }: OpenKey, application: Application): EffectResult {
    const { asc, predictions } = replica;
    const { rules } = application;
    const { clock, tags } = asc.world;
    const duration = durationOf(application, asc);
    const stack = findStack(asc, application);
    if (duration <= 0) return refused('duration');
    if (stack && deniesOverflow(rules, stack.stacks)) return refused('stackLimit');
    const count = stacksOnceApplied(asc, application);
    const amount = shieldAmount(asc, application, count);
    if (amount === 0) return refused('duration');
    const magnitudes = heldMagnitudes(asc, application, count);
    const stacks = stacksAfterStacking(application, 0);
    const on = meetsRequirements(asc.tags, rules.ongoingRequirements);
    // A predicted stack reuses the running effect's handle, so the handle lasts if the earlier stacks are rejected or expire.
    const handle = stack?.handle ?? asc.world.nextId();
    const effect: EffectState = {
      handle,
      application,
      magnitudes,
      on,
      stacks,
      shield: shieldAfterApplying(application, undefined, amount, stacks),
      endsAt: whole(clock.exact + duration),
      duration: whole(duration),
      fullDuration: whole(duration),
      // A client that is sent no effects could not tell the server's copy from a new one, and would show it again.
      anticipated: replica.header.effects || rules.replication === 'all',
    };
    predictions.push({ kind: 'apply', key, effect, at: clock.now, atEnd: purpose === 'end' });
    for (const name of rules.cues) {
      const cue: CueState = {
        tag: tags.get(name),
        parameters: withAbility(cueParametersOf(application, magnitudes[0]), application),
        key,
        effect: handle,
        late: false,
        local: undefined,
      };
      predictions.push({ kind: 'cue', key, cue });
    }
    reconcile([replica]);
    return new Outcome(false).toResult(handle, application.data);
  }
}
