import type { AnyActorRef, StateValue } from 'xstate';
import type { Ability, AbilitySpec, GameplayEvent } from '../../api/ability-types.js';
import type { Asc } from '../../api/asc-types.js';
import type { CueParameters } from '../../api/cue-types.js';
import { snapshotOf } from '../../machines/xstate/internals.js';
import { unnested } from '../../machines/xstate/nest-chart.js';
import { flag, shape } from '../../validation/checks.js';
import { json } from '../../validation/json.js';
import type { Activation } from '../state/activation.js';
import { holdBlocks } from '../state/blocks.js';
import { applyEffectToOwner, applyEffectToTarget, makeAbilitySpec } from './ability-effects.js';
import { cancelActivation, mayEnd, setCanBeCancelled } from './cancel.js';
import { canCommit, commit } from './commit.js';
import { addCue, executeCue, removeCues } from './direct-cues.js';
import { requestEnd } from './end.js';
import { changeActivationGroup } from './groups.js';
import { confirmByName, requestByName } from './name-requests.js';

type Reads = 'actor' | 'asc' | 'spec' | 'level' | 'event' | 'isActive' | 'matches';
type Commands = {
  [Name in Exclude<keyof Ability, Reads>]: (
    activation: Activation,
    ...args: Parameters<Ability[Name]>
  ) => ReturnType<Ability[Name]>;
};

const cueDefaults = ({ asc, spec }: Activation): CueParameters => ({ source: asc.id, level: spec.level });

const commands: Commands = {
  commit: (activation) => commit(activation, 'both'),
  commitCost: (activation) => commit(activation, 'cost'),
  commitCooldown: (activation) => commit(activation, 'cooldown'),
  canCommit: (activation) => canCommit(activation, 'both'),
  canCommitCost: (activation) => canCommit(activation, 'cost'),
  // A client that may not end an ability can still come to the end of its own copy.
  end: (activation) => requestEnd(activation, false, mayEnd(activation)),
  endLocally: (activation) => requestEnd(activation, false, false),
  cancel(activation) {
    if (activation.ending) return;
    for (const each of activation.rules.instancing === 'nonInstanced' ? activation.spec.activations : [activation])
      cancelActivation(each, 'its own cancel');
  },
  setCanBeCancelled: (...args) => setCanBeCancelled(...args),
  setShouldBlockOtherAbilities(activation, block) {
    flag(block, activation.label, 'block');
    if (activation.ending || activation.rules.instancing === 'nonInstanced') return;
    holdBlocks(activation, (activation.blocking = block));
  },
  changeActivationGroup: (...args) => changeActivationGroup(...args),
  setCameraMode(activation, mode) {
    const { asc, label } = activation;
    if (!activation.ending)
      activation.camera =
        mode === undefined ? undefined : { mode: json(mode, label, 'the camera mode'), order: asc.world.nextId() };
    asc.world.touch(asc);
  },
  applyEffectToOwner: (activation, effect, options) => applyEffectToOwner(activation, effect, options),
  applyEffectToTarget: (activation, effect, target, options) =>
    applyEffectToTarget(activation, effect, target, options),
  makeEffectSpec: (...args) => makeAbilitySpec(...args),
  executeCue(activation, tag, parameters) {
    if (activation.acts) executeCue(activation.asc, tag, parameters, cueDefaults(activation), !!activation.twin);
  },
  addCue(activation, tag, parameters, options = {}) {
    const { untilEnd = true } = shape<typeof options>({ untilEnd: flag })(options, activation.label, '');
    if (activation.acts)
      addCue(
        activation.asc,
        tag,
        parameters,
        cueDefaults(activation),
        !!activation.twin,
        (cue) => untilEnd && (activation.cues ??= []).push(cue),
      );
  },
  removeCue(activation, tag) {
    if (!activation.acts) return;
    removeCues(activation.asc, tag);
    activation.cues = activation.cues?.filter((cue) => activation.asc.cues?.has(cue));
  },
  confirmTaskByInstanceName: (activation, name, endTask = false) =>
    confirmByName(activation, name, flag(endTask, activation.label, 'endTask')),
  cancelTaskByInstanceName: (activation, name) => requestByName(activation, 'namesToCancel', name),
  endTaskByInstanceName: (activation, name) => requestByName(activation, 'namesToEnd', name),
};

/** What a game holds of an activation. Its one field is private, since XState walks a chart's context to persist it. */
class AbilityFacade implements Pick<Ability, Reads> {
  readonly #activation: Activation;

  static {
    for (const [name, run] of Object.entries(commands) as [
      string,
      (activation: Activation, ...args: unknown[]) => unknown,
    ][]) {
      const recorded = !name.startsWith('can') || name.startsWith('cancel');
      function method(this: AbilityFacade, a: unknown, b: unknown, c: unknown): unknown {
        const activation = this.#activation;
        const { world } = activation.asc;
        if (world.depth++ === 0 && recorded) world.recorder?.(activation, name, [a, b, c]);
        try {
          return run(activation, a, b, c);
        } finally {
          world.leave();
        }
      }
      Object.defineProperty(this.prototype, name, { value: method, writable: true, configurable: true });
    }
  }

  static activationOf(value: unknown): Activation | undefined {
    return typeof value === 'object' && value !== null && #activation in value ? value.#activation : undefined;
  }

  constructor(activation: Activation) {
    this.#activation = activation;
  }

  get actor(): AnyActorRef | undefined {
    return this.#activation.instance?.actor;
  }

  get asc(): Asc {
    return this.#activation.asc.api;
  }

  get spec(): AbilitySpec {
    return this.#activation.spec.info();
  }

  get level(): number {
    return this.#activation.spec.level;
  }

  get event(): GameplayEvent | undefined {
    return this.#activation.event;
  }

  get isActive(): boolean {
    return !this.#activation.ending;
  }

  matches(value: StateValue): boolean {
    const { instance } = this.#activation;
    return instance?.activation === this.#activation && unnested(snapshotOf(instance.actor)).matches(value);
  }

  toJSON(): object {
    return { ability: this.#activation.rules.id, asc: this.#activation.asc.id };
  }
}

export function createAbilityApi(activation: Activation): Ability {
  return new AbilityFacade(activation) as unknown as Ability;
}

export function activationOf(value: unknown): Activation | undefined {
  return AbilityFacade.activationOf(value);
}
