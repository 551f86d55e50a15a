import {
  setup,
  type ActionFunction,
  type AnyActorRef,
  type AnyStateMachine,
  type DelayConfig,
  type EventObject,
  type GuardPredicate,
  type MachineConfig,
  type MetaObject,
  type NonReducibleUnknown,
  type ParameterizedObject,
  type StateMachine,
  type StateValue,
  type UnknownActorLogic,
  type Values,
} from 'xstate';
import type { Ability } from '../../api/ability-types.js';
import { anything, callable, either, fail, object, shape } from '../../validation/checks.js';
import { replacedNames, suppliedToCharts } from './chart-actions.js';

type Params = Record<string, ParameterizedObject['params'] | undefined>;
type Named<Map extends Params> = Values<{
  [Name in keyof Map as Name & string]: { type: Name & string; params: Map[Name] };
}>;
type Actions<Own extends Params> = Named<Own> | Named<Record<keyof typeof suppliedToCharts.actions, undefined>>;
type Guards<Own extends Params> = Named<Own> | Named<Record<keyof typeof suppliedToCharts.guards, undefined>>;
type Provided<Actors extends Record<string, UnknownActorLogic>> = Values<{
  [Name in keyof Actors as Name & string]: { src: Name & string; logic: Actors[Name]; id: string | undefined };
}>;
type EventsSentBy<Logic> = Logic extends { readonly sends?: infer Event } ? Extract<Event, EventObject> : never;
type Events<Own, Actors> =
  Extract<Own, EventObject> | EventsSentBy<Actors[keyof Actors]> | { type: '@ability.activate' };
type OrAny<Name extends string> = [Name] extends [never] ? string : Name;
type WithAbility<Context, Value extends string> = Context & { readonly ability: Ability<OrAny<Value>> };

/**
 * XState's `setup` for an ability's chart. `context.ability`, the actions `commit`, `commitCost`, `commitCooldown`,
 * `end` and `cancel`, the guards `canCommit` and `canCommitCost`, and the events of the tasks in `actors` are typed.
 *
 * `context` is the starting value, which each activation gets a copy of, or a function that makes it.
 * With `types.values`, the names of the ability's values are typed too, as delays and in `ability.value`.
 *
 * @example
 * const machine = setupAbility({ actors: { waitInputRelease } }).createMachine({
 *   entry: 'commit',
 *   invoke: { src: 'waitInputRelease', onDone: { actions: 'end' } },
 * });
 * const block = defineAbility({ id: 'block', activationOwnedTags: ['State.Blocking'], machine });
 */
export function setupAbility<
  Context extends object = object,
  OwnEvent extends EventObject = never,
  Actors extends Record<string, UnknownActorLogic> = Record<never, never>,
  OwnActions extends Params = Record<never, never>,
  OwnGuards extends Params = Record<never, never>,
  Delay extends string = never,
  Output = NonReducibleUnknown,
  Emitted extends EventObject = EventObject,
  Value extends string = never,
>(
  options: {
    context?: ((args: { input: { ability: Ability } }) => Context) | Context;
    /** The game's own events, and the chart's output, as in `setup`. `values` is the names of the ability's values. */
    types?: { events?: OwnEvent; output?: Output; emitted?: Emitted; values?: Value };
    actors?: Actors;
    actions?: {
      [Name in keyof OwnActions]: ActionFunction<
        WithAbility<NoInfer<Context>, Value>,
        Events<OwnEvent, Actors>,
        Events<OwnEvent, Actors>,
        OwnActions[Name],
        Provided<Actors>,
        Actions<OwnActions>,
        Guards<OwnGuards>,
        OrAny<Delay | Value>,
        Emitted
      >;
    };
    guards?: {
      [Name in keyof OwnGuards]: GuardPredicate<
        WithAbility<NoInfer<Context>, Value>,
        Events<OwnEvent, Actors>,
        OwnGuards[Name],
        Guards<OwnGuards>
      >;
    };
    delays?: {
      [Name in Delay]: DelayConfig<
        WithAbility<NoInfer<Context>, Value>,
        Events<OwnEvent, Actors>,
        unknown,
        Events<OwnEvent, Actors>
      >;
    };
  } = {},
): {
  createMachine(
    config: WithoutContext<
      MachineConfig<
        WithAbility<Context, Value>,
        Events<OwnEvent, Actors>,
        Provided<Actors>,
        Actions<OwnActions>,
        Guards<OwnGuards>,
        OrAny<Delay | Value>,
        string,
        unknown,
        Output,
        Emitted,
        MetaObject
      >
    >,
  ): StateMachine<
    WithAbility<Context, Value>,
    Events<OwnEvent, Actors>,
    Record<string, AnyActorRef | undefined>,
    Provided<Actors>,
    Actions<OwnActions>,
    Guards<OwnGuards>,
    OrAny<Delay | Value>,
    StateValue,
    string,
    unknown,
    Output,
    Emitted,
    MetaObject,
    object
  >;
} {
  const checks = {
    context: either((value) => (typeof value === 'function' ? callable : object)),
    types: anything,
    actors: object,
    actions: object,
    guards: object,
    delays: object,
  };
  const { context, actions, guards, ...rest } = shape<Record<string, object>>(checks)(options, 'setupAbility', '');
  const [taken] = replacedNames({ actions, guards });
  if (taken) fail('setupAbility', `"${taken}" is supplied by the library. Give yours another name.`);
  const prepared = setup({
    ...rest,
    actions: { ...actions, ...suppliedToCharts.actions },
    guards: { ...guards, ...suppliedToCharts.guards },
  } as never);
  return {
    createMachine: (config) =>
      (prepared.createMachine as (config: object) => AnyStateMachine)({
        ...(context && { context }),
        ...config,
      }) as never,
  };
}

type WithoutContext<Config> = Config extends unknown ? Omit<Config, 'context'> : never;
