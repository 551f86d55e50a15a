// A small game that uses every kind of state that a save holds. The version 1 fixtures were made from it, so only add to it.
import { assign, createMachine, raise, sendParent } from 'xstate';
import {
  createWorld,
  defineAbility,
  defineAbilitySet,
  defineAttributes,
  defineEffect,
  radius,
  setupAbility,
  waitDelay,
  waitGameplayEvent,
  waitTargetData,
  type Asc,
  type TargetData,
  type World,
} from 'xstate-abilities';

export const vitals = defineAttributes(
  { maxHealth: 100, health: { base: 100, min: 0, max: 'maxHealth' }, mana: { base: 200, min: 0 }, power: 10, armor: 0 },
  { id: 'vitals' },
);
export const burn = defineEffect({
  id: 'burn',
  duration: 3000,
  period: 700,
  modifiers: [{ attribute: 'health', op: 'add', magnitude: { attribute: 'power', coefficient: -0.1 } }],
  grantedTags: ['State.Burning'],
  stacking: { by: 'source', limit: 3, period: 'never' },
  cues: ['GameplayCue.Burn'],
});
export const ward = defineEffect({
  id: 'ward',
  duration: 'infinite',
  modifiers: [{ attribute: 'armor', op: 'add', magnitude: { attribute: 'power' } }],
  ongoingRequirements: { ignore: ['State.Stunned'] },
  cues: ['GameplayCue.Ward'],
});
export const stun = defineEffect({
  id: 'stun',
  duration: 800,
  chance: 0.7,
  grantedTags: ['State.Stunned'],
  blockAbilitiesWithTags: ['Ability.Spell'],
});
export const rage = defineEffect({
  id: 'rage',
  duration: 'infinite',
  modifiers: [{ attribute: 'power', op: 'add', magnitude: ({ level }) => level * 2 }],
});

export const fireball = defineAbility({
  id: 'fireball',
  tags: ['Ability.Spell.Fire'],
  cost: { mana: 20 },
  cooldown: 1500,
  activationOwnedTags: ['State.Casting'],
  blockAbilitiesWithTags: ['Ability.Melee'],
  machine: setupAbility({ context: { targets: [] as TargetData }, actors: { waitTargetData } }).createMachine({
    id: 'fireball',
    initial: 'aiming',
    states: {
      aiming: {
        invoke: { src: 'waitTargetData', input: { targeter: radius({ radius: 5 }), confirmation: 'userConfirmed' } },
        on: {
          'target.valid': { target: 'casting', actions: ['commit', assign({ targets: ({ event }) => event.data })] },
          'target.cancelled': { actions: 'cancel' },
        },
      },
      casting: { after: { 500: 'hit' } },
      hit: { type: 'final', entry: ({ context }) => context.ability.applyEffectToTarget(burn, context.targets) },
    },
  }),
});

const metronome = createMachine({
  id: 'metronome',
  context: { beats: 0 },
  initial: 'waiting',
  states: {
    waiting: { invoke: { src: waitDelay, input: { ms: 300 }, onDone: 'resting' } },
    resting: {
      entry: [assign({ beats: ({ context }) => context.beats + 1 }), sendParent({ type: 'beat' })],
      after: { 100: 'waiting' },
    },
  },
});

export const guard = defineAbility({
  id: 'guard',
  keepContext: true,
  charges: { max: 2, recharge: 2000 },
  machine: setupAbility({
    context: { beats: 0, foe: null as Asc | null },
    types: { events: {} as { type: 'beat' } | { type: 'tire' } },
    actors: { metronome, waitGameplayEvent },
  }).createMachine({
    id: 'guard',
    entry: [
      'commit',
      raise({ type: 'tire' }, { delay: 2500 }),
      ({ context: { ability } }) => {
        ability.applyEffectToOwner(ward, { untilEnd: true });
        ability.addCue('GameplayCue.Guard', { magnitude: 2 });
        ability.setCameraMode('close');
      },
    ],
    invoke: [{ src: 'metronome' }, { src: 'waitGameplayEvent', input: { tag: 'Hit', repeat: true, name: 'hits' } }],
    on: {
      tire: { actions: 'end' },
      beat: { actions: assign({ beats: ({ context }) => context.beats + 1 }) },
      'event.received': { actions: assign({ foe: ({ event }) => event.instigator ?? null }) },
    },
    initial: 'resume',
    states: {
      resume: { type: 'history', target: 'high' },
      high: { after: { 600: 'low' } },
      low: { after: { 900: 'high' } },
    },
  }),
});

export const riposte = defineAbility({
  id: 'riposte',
  tags: ['Ability.Melee'],
  instancing: 'perExecution',
  triggers: [{ tag: 'Hit' }],
  machine: setupAbility({ actors: { waitDelay } }).createMachine({
    id: 'riposte',
    initial: 'winding',
    states: {
      winding: { invoke: { src: 'waitDelay', input: { ms: 400, name: 'wind' }, onDone: 'struck' } },
      struck: {
        type: 'final',
        entry: ({ context: { ability } }) => ability.applyEffectToTarget(stun, ability.event?.instigator),
      },
    },
  }),
});
export const stance = defineAbility({ id: 'stance', instancing: 'nonInstanced', activationOwnedTags: ['State.Angry'] });
export const kit = defineAbilitySet({
  id: 'kit',
  abilities: [{ ability: guard, inputTag: 'Input.Guard' }, { ability: riposte }],
});
export const definitions = [vitals, burn, ward, stun, rage, fireball, stance, kit];

export const sword = { id: 'sword', weight: 3 };
export const createAvatars = () => ({ mage: { position: { x: 0, y: 0 } }, knight: { position: { x: 3, y: 0 } } });

export function createCampaign(avatars = createAvatars()) {
  const world = createWorld({ seed: 7 });
  for (const [id, avatar] of Object.entries(avatars)) {
    const asc = world.createAsc({
      id,
      avatar,
      attributes: [vitals],
      tagResponses: [{ tag: 'State.Angry', effect: rage }],
      tagRelationships: [{ tag: 'Ability.Spell', activationBlockedTags: ['State.Silenced'] }],
    });
    asc.giveAbility(fireball, { inputId: 'fire', level: 2 });
    asc.giveAbility(stance);
    asc.giveAbilitySet(kit, { sourceObject: sword });
    asc.bindInput({ confirm: 'click' });
  }
  return { world, options: { definitions, avatars, sourceObjects: { sword } } };
}

/** Leaves both fighters in the middle of everything. */
export function playOpening(world: World) {
  const [mage, knight] = world.getAscs() as [Asc, Asc];
  const imp = world.createAsc({ id: 'imp', attributes: [vitals] });
  knight.tryActivateAbility(guard);
  knight.tryActivateAbility(stance);
  knight.applyEffect(burn, { source: imp });
  knight.sendGameplayEvent('Hit', { instigator: imp });
  imp.destroy();
  mage.pressInput('fire');
  world.tick(1000 / 60);
  mage.pressInput('click');
  world.tick(320);
  knight.sendGameplayEvent('Hit.Fire', { instigator: mage, data: { $: 1, effect: burn } });
  knight.pressInput('fire');
  mage.addTag('State.Wet', { count: 2 });
  mage.blockAbilitiesWithTags(['Ability.Other']);
  mage.blockAbilityByInputId(4);
  mage.pressInputTag('Input.Guard');
}

const moves: ((asc: Asc, other: Asc) => unknown)[] = [
  (asc) => asc.pressInput('fire'),
  (asc) => asc.pressInput('click'),
  (asc) => asc.cancelInput(),
  (asc) => asc.pressInputTag('Input.Guard'),
  (asc) => asc.releaseInputTag('Input.Guard'),
  (asc) => asc.tryActivateAbility(stance),
  (asc) => asc.endAbility(stance),
  (asc) => asc.cancelAbility(guard),
  (asc, other) => asc.sendGameplayEvent('Hit', { instigator: other }),
  (asc, other) => asc.applyEffect(burn, { source: other }),
  (asc) => asc.getAbilityInstances(riposte)[0]?.endTaskByInstanceName('wind'),
  (asc) => asc.setBaseAttribute('mana', 100),
  (asc) => asc.setBaseAttribute('health', 90),
  (asc) => asc.world.random(),
  (asc) => asc.world.tick(1000 / 60),
  (asc) => asc.world.tick(100),
  (asc) => asc.world.tick(450),
];

/** Makes the move that a number from 0 to 1 picks, and returns its result. */
export function makeMove(world: World, roll: number) {
  const pick = Math.floor(roll * moves.length * 2);
  const [mage, knight] = world.getAscs() as [Asc, Asc];
  return pick % 2 ? moves[pick >> 1]!(mage, knight) : moves[pick >> 1]!(knight, mage);
}
