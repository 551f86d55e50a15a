// A small game that uses every kind of thing that is predicted or replicated.
import { assign } from 'xstate';
import * as gas from 'xstate-abilities';
import {
  defineAbility,
  defineAttributes,
  defineEffect,
  setupAbility,
  type AbilityConfig,
  type Modifier,
  type TargetData,
} from 'xstate-abilities';

const {
  applyAura,
  hold,
  radius,
  waitDelay,
  waitInputPress,
  waitInputRelease,
  waitNetSync,
  waitServerConfirm,
  waitTargetData,
  playMontageAndWait,
} = gas;
export const change = (attribute: string, magnitude: number, op: Modifier['op'] = 'add'): Modifier => ({
  attribute,
  op,
  magnitude,
});

export const vitals = defineAttributes({
  maxHealth: 100,
  health: { base: 100, min: 0, max: 'maxHealth', onMaxChange: 'keepRatio' },
  mana: { base: 100, min: 0, max: 100 },
  speed: { base: 500, min: 150, max: 1000 },
  gold: { base: 10, replication: 'owner' },
  threat: { base: 0, replication: 'none' },
});

const hit = defineEffect({
  id: 'hit',
  modifiers: [change('health', -7), change('threat', 1)],
  cues: ['GameplayCue.Hit'],
});
const refill = defineEffect({ id: 'refill', modifiers: [change('mana', 60), change('health', 40), change('gold', 1)] });
const drain = defineEffect({ id: 'drain', modifiers: [change('mana', 0, 'override')] });
export const haste = defineEffect({
  id: 'haste',
  duration: 900,
  modifiers: [change('speed', 1.1, 'multiplyAdditive')],
  grantedTags: ['State.Hasted'],
  absorb: { attribute: 'health', amount: 5 },
  replication: 'all',
  stacking: { by: 'target', limit: 3, expiration: 'removeOne' },
  cues: ['GameplayCue.Haste'],
});
const flash = defineEffect({
  id: 'flash',
  duration: 60,
  modifiers: [change('maxHealth', 20)],
  grantedTags: ['State.Flashing'],
  cues: ['GameplayCue.Flash'],
});
const guard = defineEffect({
  id: 'guard',
  duration: 'infinite',
  modifiers: [change('speed', -200)],
  grantedTags: ['State.Guarding'],
  cues: ['GameplayCue.Guard'],
});
const poison = defineEffect({
  id: 'poison',
  tags: ['Effect.Poison'],
  duration: 6000,
  period: 700,
  modifiers: [change('health', -1)],
  grantedTags: ['State.Poisoned'],
  ongoingRequirements: { ignore: ['State.Guarding'] },
  cues: ['GameplayCue.Poison'],
});
const purge = defineEffect({ id: 'purge', removeEffects: [{ tags: ['Effect.Poison'] }] });
const stun = defineEffect({
  id: 'stun',
  duration: 400,
  grantedTags: ['State.Stunned'],
  replication: 'all',
  cancelAbilitiesWithTags: ['Ability'],
  cues: ['GameplayCue.Stun'],
});
const blessing = defineEffect({
  id: 'blessing',
  duration: 'infinite',
  modifiers: [change('maxHealth', 1.5, 'multiplyCompound')],
  absorb: { attribute: 'health', amount: 12, query: { tags: ['Effect.Poison'] } },
  stacking: { by: 'target', limit: 2 },
});

const zeal = defineEffect({
  id: 'zeal',
  duration: 'infinite',
  modifiers: [change('speed', 30)],
  stacking: { by: 'target', limit: 1 },
  cues: ['GameplayCue.Zeal'],
});

export const chart = setupAbility({
  context: { targets: [] as TargetData },
  actors: {
    applyAura,
    hold,
    waitDelay,
    waitInputPress,
    waitInputRelease,
    waitNetSync,
    waitServerConfirm,
    waitTargetData,
    playMontageAndWait,
  },
  actions: { strike: ({ context }) => void context.ability.applyEffectToTarget(hit, context.targets) },
});
const common = { activationBlockedTags: ['State.Stunned'] };
export const define = (config: AbilityConfig) =>
  defineAbility({ ...common, tags: [`Ability.${config.id}`], ...config });
export const onSelf =
  (...spell: gas.EffectDefinition[]) =>
  (ability: gas.Ability) =>
    void (ability.commit() && ability.applyEffectToOwner(spell, { data: { by: 'self' } }));
const everyone = radius({ radius: 5 });

const bolt = define({
  id: 'bolt',
  cost: { mana: 15 },
  cooldown: 700,
  activationOwnedTags: ['State.Casting'],
  machine: chart.createMachine({
    initial: 'aiming',
    states: {
      aiming: {
        invoke: { src: 'waitTargetData', input: { targeter: everyone, confirmation: 'userConfirmed' } },
        on: {
          'target.valid': { target: 'casting', actions: ['commit', assign({ targets: ({ event }) => event.data })] },
          'target.cancelled': { actions: 'cancel' },
        },
      },
      casting: {
        entry: ({ context }) => context.ability.addCue('GameplayCue.Cast'),
        invoke: { src: 'playMontageAndWait', input: { montage: { id: 'cast', length: 400 } } },
        after: { 300: 'hit' },
      },
      hit: { type: 'final', entry: 'strike' },
    },
  }),
});

const block = define({
  id: 'block',
  activationGroup: 'exclusiveReplaceable',
  activationOwnedTags: ['State.Blocking'],
  machine: chart.createMachine({
    entry: ({ context }) => context.ability.applyEffectToOwner(guard, { untilEnd: true }),
    invoke: { src: 'waitInputRelease', input: { ifAlready: true }, onDone: { actions: 'end' } },
  }),
});

const traps = define({
  id: 'traps',
  cost: { mana: 5 },
  activationGroup: 'exclusiveBlocking',
  machine: chart.createMachine({
    invoke: [
      { src: 'waitTargetData', input: { targeter: everyone, confirmation: 'customMulti', name: 'place' } },
      { src: 'waitInputPress', input: { repeat: true } },
    ],
    on: {
      'input.pressed': { actions: ({ context }) => context.ability.confirmTaskByInstanceName('place') },
      'target.valid': {
        actions: ['commitCost', ({ context, event }) => context.ability.applyEffectToTarget(poison, event.data)],
      },
    },
    after: { 1200: { actions: 'end' } },
  }),
});

const ritual = define({
  id: 'ritual',
  instancing: 'perExecution',
  cost: { mana: 10 },
  cooldown: 500,
  activationOwnedTags: ['State.Casting'],
  machine: chart.createMachine({
    initial: 'confirming',
    states: {
      confirming: {
        always: [{ guard: ({ context }) => context.ability.asc.getAttribute('mana') > 50, target: 'waiting' }],
        invoke: { src: 'waitServerConfirm', onDone: 'waiting' },
      },
      waiting: { invoke: { src: 'waitDelay', input: { ms: 200 }, onDone: 'syncing' } },
      syncing: { invoke: { src: 'waitNetSync', onDone: 'done' } },
      done: { type: 'final', entry: ['commit', ({ context }) => context.ability.applyEffectToOwner(flash)] },
    },
  }),
});

const globalCooldown = { duration: 150, tags: ['Cooldown.Global'] };
const anthem = define({
  id: 'anthem',
  cooldown: [400, globalCooldown],
  cooldownStarts: 'end',
  machine: chart.createMachine({
    entry: 'commit',
    invoke: [
      { src: 'hold', input: { tags: ['State.Singing'], effect: zeal } },
      { src: 'applyAura', input: { effect: zeal, radius: 5, linger: 100, filter: { require: ['State.Hasted'] } } },
    ],
    initial: 'singing',
    states: {
      singing: {
        invoke: { src: 'waitInputPress', input: { timeout: 500, checkRequirements: true }, onDone: 'fading' },
        on: { 'input.timedOut': 'done' },
      },
      fading: { after: { 100: 'done' } },
      done: { type: 'final' },
    },
  }),
});

export const dash = define({
  id: 'dash',
  cooldown: globalCooldown,
  charges: { max: 2, recharge: 800 },
  activate: onSelf(haste),
});
const cleanse = define({ id: 'cleanse', instancing: 'nonInstanced', cost: { mana: 20 }, activate: onSelf(purge, hit) });
const combo = define({
  id: 'combo',
  cost: { mana: 25 },
  cancelAbilitiesWithTags: ['Ability.bolt'],
  activate(ability) {
    if (!ability.commit()) return;
    ability.executeCue('GameplayCue.Shout');
    ability.asc.tryActivateAbility(dash);
    ability.asc.sendGameplayEvent('Event.Rally', { magnitude: 1 });
  },
});
const rally = define({
  id: 'rally',
  netExecution: 'localPredicted',
  triggers: [{ tag: 'Event.Rally' }],
  cooldown: 300,
  activate: onSelf(flash),
});
const stance = define({
  id: 'stance',
  netExecution: 'serverInitiated',
  retrigger: true,
  cost: { mana: 5 },
  activationOwnedTags: ['State.Stance'],
});
const smite = define({
  id: 'smite',
  netExecution: 'serverOnly',
  cooldown: 1500,
  activationOwnedTags: ['State.Casting'],
  machine: chart.createMachine({
    entry: 'commit',
    invoke: { src: 'playMontageAndWait', input: { montage: { id: 'smite', length: 300 } }, onDone: { actions: 'end' } },
  }),
});
const ward = define({
  id: 'ward',
  netSecurity: 'serverOnlyTermination',
  activationOwnedTags: ['State.Warded'],
  machine: chart.createMachine({ entry: ({ context }) => context.ability.addCue('GameplayCue.Ward') }),
});
const wince = define({
  id: 'wince',
  triggers: [{ tag: 'State.Poisoned', source: 'ownedTagPresent' }],
  activationOwnedTags: ['State.Wincing'],
});
const say = define({
  id: 'say',
  instancing: 'nonInstanced',
  netExecution: 'localPredicted',
  triggers: [{ tag: 'Event.Say' }],
  activate() {},
});
// Only the client's copy listens, so the presses pile up on the server.
const mash = define({
  id: 'mash',
  machine: chart.createMachine({
    initial: 'idle',
    after: { 600: { actions: 'end' } },
    states: {
      idle: { always: { guard: ({ context }) => context.ability.asc.world.role === 'client', target: 'listening' } },
      listening: { invoke: { src: 'waitInputPress', input: { repeat: true } } },
    },
  }),
});
const gift = define({
  id: 'gift',
  cooldown: 200,
  activate: (ability) => void (ability.commit() && ability.applyEffectToOwner(haste, { stacks: 2 })),
});
const boon = defineEffect({
  id: 'boon',
  duration: 1500,
  immunities: [{ effect: hit, consume: true }],
  grantedAbilities: [{ ability: gift, inputId: 'gift' }],
});

// A dart starts out away from the bodies, so that it lives long enough to be replicated.
const dart = gas.defineProjectile({
  id: 'dart',
  speed: 20,
  range: 30,
  homing: true,
  filter: { relation: 'enemy' },
  effects: [hit],
});
const flare = gas.defineProjectile({ id: 'flare', speed: 1, range: 1000, replication: 'all' });
function throwDart({ context: { ability } }: { context: { ability: gas.Ability } }) {
  gas.launchProjectile(ability, dart, { from: { x: 8, y: 0 }, to: [{ kind: 'actors', ids: ['npc'] }] });
}
// One dart is thrown inside a prediction window, and one outside. The flare outlasts the game, so it can be compared.
const darts = define({
  id: 'darts',
  cooldown: 600,
  machine: chart.createMachine({
    entry: [
      'commit',
      throwDart,
      ({ context }) => gas.launchProjectile(context.ability, flare, { from: { x: 0, y: 50 }, to: { x: 0, y: 99 } }),
    ],
    after: { 150: { actions: [throwDart, 'end'] } },
  }),
});

const arrow = gas.defineProjectile({ id: 'arrow', speed: 15, range: 8, radius: 0.2, maxHits: 2, effects: [hit] });
// The server judges both the trace and the arrow that follows it against bodies that have moved on.
const snipe = define({
  id: 'snipe',
  cost: { mana: 5 },
  machine: chart.createMachine({
    invoke: { src: 'waitTargetData', input: { targeter: gas.lineTrace({ range: 8 }) } },
    on: {
      'target.valid': {
        actions: [
          'commit',
          ({ context: { ability }, event: { data } }) => {
            ability.applyEffectToTarget(hit, data);
            gas.launchProjectile(ability, arrow, { to: data });
          },
          'end',
        ],
      },
      'target.cancelled': { actions: 'cancel' },
    },
  }),
});

export const abilities = [
  snipe,
  darts,
  bolt,
  block,
  traps,
  ritual,
  dash,
  cleanse,
  combo,
  rally,
  stance,
  smite,
  ward,
  wince,
  say,
  mash,
  anthem,
];
export const inputs = [...abilities, gift].map(({ id }) => id);
export const serverEffects = [hit, refill, refill, drain, haste, poison, stun, blessing, boon];
// The blessing is left out, as a game may leave out an effect that only its server uses.
export const definitions = [
  vitals,
  ...abilities,
  hit,
  refill,
  drain,
  haste,
  flash,
  guard,
  poison,
  purge,
  stun,
  zeal,
  boon,
  dart,
  flare,
  arrow,
];
