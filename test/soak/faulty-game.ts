// A game that has code of its own at every place in places.ts.
import { assign, fromCallback } from 'xstate';
import {
  defineAbility,
  defineAbilitySet,
  defineAttributes,
  defineEffect,
  defineProjectile,
  defineTargeter,
  defineTask,
  groundTrace,
  lineTrace,
  moveToLocation,
  radius,
  setupAbility,
  spawnActor,
  waitDelay,
  waitTargetData,
  type Ability,
  type AbilityConfig,
  type Magnitude,
  type Modifier,
  type Spatial,
  type Task,
  type Vector,
  type World,
} from 'xstate-abilities';
import type { Injector, Place } from './places.js';

const add = (attribute: string, magnitude: Magnitude): Modifier => ({ attribute, op: 'add', magnitude });

function defineEffects(faults: Injector) {
  const linked = (place: Place, duration?: number) =>
    defineEffect({ id: place, ...(duration && { duration }), modifiers: [add('rage', faults.hook(place, 1))] });
  const followOn = linked('linkedEffect.followOn');
  return {
    /** `left` and `right` are only ever changed together, so a difference between them is half an effect. */
    strike: defineEffect({
      id: 'strike',
      canApply: faults.hook('effect.canApply', true),
      modifiers: [add('left', 1), add('right', faults.hook('modifier.instant', 1))],
      executions: [
        () => [
          { attribute: 'left', op: 'add', magnitude: 2 },
          { attribute: 'right', op: 'add', magnitude: faults.at('modifier.execution', 2) },
        ],
      ],
      conditionalEffects: [{ effect: linked('linkedEffect.conditional') }],
      cues: ['GameplayCue.Strike'],
    }),
    ward: defineEffect({
      id: 'ward',
      duration: faults.hook('effect.duration', 600),
      canApply: faults.hook('effect.canApply', true),
      modifiers: [
        add('left', 5),
        add('right', faults.hook('modifier.held', 5)),
        add('armour', {
          captures: { rage: { attribute: 'rage' } },
          calculate: ({ captured }) => faults.at('modifier.live', captured['rage']!),
        }),
      ],
      absorb: { attribute: 'rage', amount: faults.hook('named.shield', 20) },
      grantedTags: ['State.Warded'],
      blockAbilitiesWithTags: ['Blocked.ByWard'],
      ongoingRequirements: { ignore: ['State.Silenced'] },
      stacking: {
        by: 'target',
        limit: 2,
        expiration: 'removeOne',
        overflow: { effects: [linked('linkedEffect.overflow')] },
      },
      followOn: { applied: [followOn], expired: [followOn], removed: [followOn] },
      cues: ['GameplayCue.Ward'],
    }),
    burn: defineEffect({
      id: 'burn',
      duration: faults.hook('effect.duration', 500),
      period: faults.hook('effect.period', 100),
      executeOnApplication: true,
      stacking: { by: 'source', duration: 'extend', limit: 3, overflow: { deny: true } },
      modifiers: [add('left', -1), add('right', faults.hook('modifier.periodic', -1))],
    }),
    response: linked('linkedEffect.response', 900),
    ofSet: linked('linkedEffect.set', 900),
  };
}

function defineChart(faults: Injector, commit: (ability: Ability) => boolean) {
  const listen = (task: Task) => {
    task.on(task.asc, 'attribute.changed', faults.hook('taskListener.on'));
    task.onInput('release', faults.hook('taskListener.onInput'));
  };
  const fidget = defineTask({
    id: 'fidget',
    start: (task) => (listen(task), task.setTimer(faults.at('task.start', 40))),
    resume: (task) => (listen(task), faults.at('task.resume')),
    stop: faults.hook('task.stop'),
    timer: faults.hook('task.timer'),
    tick: faults.hook('task.tick'),
    confirm: faults.hook('task.confirm'),
    cancel: faults.hook('task.cancel'),
  });
  const child = fromCallback(() => (faults.at('chart.child'), faults.hook('chart.childCleanup')));
  const actors = { fidget, child, waitDelay, moveToLocation, spawnActor };
  return setupAbility({
    context: () => faults.at('chart.context', { steps: 0 }),
    actors,
    actions: { note: (_, __: number) => faults.at('chart.action') },
    delays: { windUp: faults.hook('chart.delay', 200) },
  }).createMachine({
    output: faults.hook('chart.output', 'done'),
    initial: 'windingUp',
    states: {
      windingUp: {
        entry: [
          faults.hook('chart.entry'),
          ({ context: { ability } }) => (commit(ability) ? ability.addCue('GameplayCue.Cast') : ability.cancel()),
        ],
        exit: faults.hook('chart.exit'),
        invoke: [
          { src: 'fidget', id: 'fidget' },
          { src: 'moveToLocation', input: { to: { x: 1, y: 0 }, ms: 100 } },
          { src: 'spawnActor', input: { actor: 'spark' } },
        ],
        after: {
          windUp: {
            target: 'passing',
            guard: faults.hook('chart.guard', true),
            actions: [
              { type: 'note', params: () => (faults.at('chart.params'), 1) },
              assign({ steps: ({ context }) => (faults.at('chart.assign'), context.steps + 1) }),
            ],
          },
        },
      },
      // A callback actor cannot be saved, so it runs for no time.
      passing: { invoke: { src: 'child' }, after: { 0: 'recovering' } },
      recovering: { invoke: { src: 'waitDelay', input: () => ({ ms: faults.at('chart.input', 50) }), onDone: 'done' } },
      done: { type: 'final' },
    },
  });
}

function defineAiming(faults: Injector) {
  const spot = defineTargeter({
    id: 'spot',
    produce: () => [{ kind: 'location', from: { x: 0, y: 0 }, to: { x: faults.at('targeter.produce', 1), y: 0 } }],
    validate: faults.hook('targeter.validate', true),
    start: faults.hook('targeter.start'),
    update: faults.hook('targeter.update'),
    stop: faults.hook('targeter.stop'),
    preview: faults.hook('targeter.preview'),
  });
  const near = defineTargeter({ id: 'near', extends: radius, accepts: faults.hook('targeter.accepts', true) });
  const aim = defineAbility({
    id: 'aim',
    activationOwnedTags: ['State.Aiming'],
    machine: setupAbility({ actors: { waitTargetData } }).createMachine({
      invoke: [
        { src: 'waitTargetData', input: { targeter: spot(), confirmation: 'userConfirmed' } },
        { src: 'waitTargetData', input: { targeter: near({ radius: 5 }) } },
        { src: 'waitTargetData', input: { targeter: lineTrace({ range: 5 }) } },
        { src: 'waitTargetData', input: { targeter: groundTrace({ range: 5 }) } },
      ],
      after: { 300: { actions: 'end' } },
    }),
  });
  return { spot, near, aim };
}

export function createFaultySpatial(faults: Injector, world: () => World): Spatial {
  const point = (place: Place, x: number): Vector => ({ x: faults.at(place, x), y: 0 });
  return {
    positionOf: () => point('spatial.positionOf', 0),
    radiusOf: () => faults.at('spatial.radiusOf', 1),
    aimOf: () => point('spatial.aimOf', 2),
    overlap: () => faults.at('spatial.overlap', world().getAscs()),
    raycast: () => faults.at('spatial.raycast', []),
    ground: () => point('spatial.ground', 2),
    move: faults.hook('spatial.move'),
    spawn: faults.hook('spatial.spawn', 'spark'),
  };
}

/** `commit` is how its abilities commit, and `pay` is their additional cost. */
export function defineFaultyGame(faults: Injector, commit: (ability: Ability) => boolean, pay: () => void) {
  const hooks = {
    filter: <T>(modifiers: T) => faults.at('attribute.filter', modifiers),
    beforeExecute: ({ magnitude }: { magnitude: number }) => faults.at('attribute.beforeExecute', magnitude),
    beforeBaseChange: ({ to }: { to: number }) => faults.at('attribute.beforeBaseChange', to),
    beforeChange: ({ to }: { to: number }) => faults.at('attribute.beforeChange', to),
    afterChange: faults.hook('attribute.afterChange'),
    afterExecute: faults.hook('attribute.afterExecute'),
  };
  const attributes = defineAttributes({
    left: { base: 0, ...hooks },
    right: { base: 0, ...hooks },
    mana: { base: 1e6, ...hooks },
    rage: { base: 0, min: 0, max: 50 },
    armour: { base: 0 },
  });
  const effects = defineEffects(faults);
  const cost = defineEffect({
    id: 'cost',
    canApply: faults.hook('price.costCanApply', true),
    modifiers: [add('mana', faults.hook('price.cost', -10))],
  });
  const priced = (id: string, config: Partial<AbilityConfig>) =>
    defineAbility({
      id,
      cost,
      cooldown: { duration: faults.hook('price.cooldown', 30), tags: [`Cooldown.${id}`] },
      charges: { max: faults.hook('price.maxCharges', 3), recharge: faults.hook('price.recharge', 100) },
      additionalCosts: [
        { check: faults.hook('additionalCost.check', true), pay: () => (pay(), faults.at('additionalCost.pay')) },
      ],
      values: { reach: faults.hook('named.value', 4) },
      activationOwnedTags: ['State.Casting'],
      blockAbilitiesWithTags: [`Blocked.By.${id}`],
      triggers: [{ tag: `Event.${id}` }],
      logCancellation: true,
      canActivate: faults.hook('ability.canActivate', true),
      shouldRespondToEvent: faults.hook('ability.shouldRespondToEvent', true),
      onGive: faults.hook('ability.onGive'),
      onRemove: faults.hook('ability.onRemove'),
      onAvatarSet: faults.hook('ability.onAvatarSet'),
      onCommit: faults.hook('ability.onCommit'),
      onInputPressed: faults.hook('ability.onInputPressed'),
      onInputReleased: faults.hook('ability.onInputReleased'),
      onEnd: faults.hook('ability.onEnd'),
      ...config,
    });
  const machine = defineChart(faults, commit);
  const activate = (ability: Ability): void => {
    if (commit(ability)) ability.applyEffectToOwner(effects.ward, { untilEnd: true });
    ability.value('reach');
    faults.at('ability.activate');
  };
  const abilities = [
    priced('channel', { machine, retrigger: true }),
    priced('volley', { machine, instancing: 'perExecution' }),
    priced('jab', { activate, instancing: 'nonInstanced', cost: { mana: faults.hook('price.amount', 10) } }),
  ];
  const kit = defineAbilitySet({
    id: 'kit',
    abilities: [{ ability: priced('lent', { activate }) }],
    effects: [{ effect: effects.burn }, { effect: effects.ofSet }],
  });
  const { spot, near, aim } = defineAiming(faults);
  const dart = defineProjectile({ id: 'dart', speed: 20, range: 8, effects: [effects.strike] });
  const definitions = [dart, attributes, ...Object.values(effects), ...abilities, kit, spot, near, aim];
  return { attributes, effects, abilities, kit, aim, dart, definitions };
}
