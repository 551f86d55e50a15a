import type { AnyActorRef, StateValue } from 'xstate';
import type { Ability, AbilitySpec, GameplayEvent } from '../../api/ability-types.js';
import type { Asc } from '../../api/asc-types.js';
import { snapshotOf } from '../../machines/xstate/internals.js';
import { unnested } from '../../machines/xstate/nest-chart.js';
import { flag, shape } from '../../validation/checks.js';
import { json } from '../../validation/json.js';
import { valueOf } from '../checks/own-magnitudes.js';
import type { Activation } from '../state/activation.js';
import { holdBlocks } from '../state/blocks.js';
import { applyEffectToOwner, applyEffectToTarget, makeAbilitySpec } from './ability-effects.js';
import { setCanBeCancelled } from './cancel.js';
import { canCommit, commit } from './commit.js';
import { addCue, executeCue, removeCues } from './direct-cues.js';
import { canBeCancelled, requestEnd } from './end.js';
import { changeActivationGroup } from './groups.js';
import { confirmByName, requestByName } from './name-requests.js';

type Reads =
  | 'actor'
  | 'asc'
  | 'spec'
  | 'level'
  | 'event'
  | 'isActive'
  | 'canBeCancelled'
  | 'isBlockingOtherAbilities'
  | 'matches'
  | 'value';
type Queries = 'canCommit' | 'canCommitCost';
type Methods<Names extends Exclude<keyof Ability, Reads>> = {
  [Name in Names]: (activation: Activation, ...args: Parameters<Ability[Name]>) => ReturnType<Ability[Name]>;
};
type Run = (activation: Activation, ...args: unknown[]) => unknown;

const queries: Methods<Queries> = {
  canCommit: (activation) => canCommit(activation, 'both'),
  canCommitCost: (activation) => canCommit(activation, 'cost'),
};

/** The methods that change something, and that a recording therefore keeps. */
const commands: Methods<Exclude<keyof Ability, Reads | Queries>> = {
  commit: (activation) => commit(activation, 'both'),
  commitCost: (activation) => commit(activation, 'cost'),
  commitCooldown: (activation) => commit(activation, 'cooldown'),
  end: (activation) => requestEnd(activation, 'ended'),
  endLocally: (activation) => requestEnd(activation, 'endedLocally'),
  cancel(activation) {
    if (!activation.state.active) return;
    for (const each of activation.rules.instancing === 'nonInstanced' ? [...activation.spec.activations] : [activation])
      requestEnd(each, 'ownCancel');
  },
  setCanBeCancelled: (...args) => setCanBeCancelled(...args),
  setShouldBlockOtherAbilities(activation, block) {
    flag(block, activation.label, 'block');
    if (!activation.state.active || activation.rules.instancing === 'nonInstanced') return;
    holdBlocks(activation, (activation.blocking = block));
  },
  changeActivationGroup: (...args) => changeActivationGroup(...args),
  setCameraMode(activation, mode) {
    const { asc, label } = activation;
    if (activation.state.active)
      activation.camera =
        mode === undefined ? undefined : { mode: json(mode, label, 'the camera mode'), order: asc.world.nextId() };
    asc.world.touch(asc);
  },
  // These two also take a list, but the type of this table follows only the last overload.
  applyEffectToOwner: (activation, effect, options) => applyEffectToOwner(activation, effect, options) as never,
  applyEffectToTarget: (activation, effect, target, options) =>
    applyEffectToTarget(activation, effect, target, options) as never,
  makeEffectSpec: (...args) => makeAbilitySpec(...args),
  executeCue(activation, tag, parameters) {
    if (activation.acts) executeCue(activation.asc, tag, parameters, activation);
  },
  addCue(activation, tag, parameters, options = {}) {
    const { untilEnd = true } = shape<typeof options>({ untilEnd: flag })(options, activation.label, '');
    if (activation.acts) addCue(activation.asc, tag, parameters, activation, untilEnd);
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
    for (const [name, run] of Object.entries({ ...queries, ...commands }) as [string, Run][]) {
      const isCommand = name in commands;
      function method(this: AbilityFacade, a: unknown, b: unknown, c: unknown): unknown {
        const activation = this.#activation;
        const { world } = activation;
        if (isCommand) world.noteCommand(activation, name, a, b, c);
        return world.call(run, activation, a, b, c);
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
    return this.#activation.state.active;
  }

  get canBeCancelled(): boolean {
    return canBeCancelled(this.#activation);
  }

  get isBlockingOtherAbilities(): boolean {
    return this.isActive && this.#activation.blocking;
  }

  matches(value: StateValue): boolean {
    const { instance } = this.#activation;
    return instance?.activation === this.#activation && unnested(snapshotOf(instance.actor)).matches(value);
  }

  // It is no call of the world's, so a roll that it makes from outside is recorded like any other.
  value(name: string, target?: Asc): number {
    const { spec, rules, world, label, renameInput } = this.#activation;
    const other = target === undefined ? undefined : world.stateOf(target, label, 'the target');
    return valueOf(spec, rules, name, other, renameInput && ((input) => renameInput(input, world)));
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
