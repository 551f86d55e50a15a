// A duel between a paladin and a warlock: sound by default, or with one planted fault.
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  defineProjectile,
  launchProjectile,
  setupAbility,
  waitAttributeChange,
  waitInputPress,
  repeat,
  type Ability,
  type Asc,
  type World,
} from 'xstate-abilities';
import type { ExploreOptions } from 'xstate-abilities/testing';

export const faults = [
  'finisherLeavesTag',
  'drainLeavesCue',
  'riftLeavesBlock',
  'boltIsFree',
  'aegisKeepsCurse',
  'stunLandsInRift',
  'critOverflowsPower',
  'prayerNeverEnds',
  'boltThrowsAtCorpse',
  'renewHealsCorpse',
] as const;
export type Fault = (typeof faults)[number];

const add = (attribute: string, magnitude: number) => ({ attribute, op: 'add' as const, magnitude });
const change = (id: string, attribute: string, by: number) => defineEffect({ id, modifiers: [add(attribute, by)] });
const foeOf = ({ asc }: Ability): Asc => asc.world.getAsc(asc.id === 'paladin' ? 'warlock' : 'paladin')!;
const livingFoeOf = (ability: Ability): Asc | undefined => [foeOf(ability)].find((foe) => !foe.hasTag('State.Dead'));
const able = { activationBlockedTags: ['State.Dead', 'State.Stunned'] };
const chart = setupAbility({ actors: { waitAttributeChange, waitInputPress, repeat } });
type Step = { context: { ability: Ability } };

const vitals = defineAttributes({
  health: { base: 70, min: 0, max: 100 },
  mana: { base: 60, min: 0, max: 100 },
  power: 0,
  boltsPaid: 0,
  boltsFired: 0,
});
const slash = change('slash', 'health', -6);
const smite = change('smite', 'health', -20);
const manaBurn = change('manaBurn', 'mana', -30);
const shadow = change('shadow', 'health', -22);
const sap = change('sap', 'health', -4);
const mend = change('mend', 'health', 4);
const dead = defineEffect({
  id: 'dead',
  duration: 'infinite',
  grantedTags: ['State.Dead'],
  cancelAbilitiesWithTags: ['Ability'],
});
const stun = defineEffect({
  id: 'stun',
  duration: 1000,
  grantedTags: ['State.Stunned'],
  cancelAbilitiesWithTags: ['Ability'],
});
const nightfall = defineEffect({ id: 'nightfall', duration: 5000, chance: 0.2, grantedTags: ['State.Nightfall'] });
const phased = defineEffect({ id: 'phased', duration: 600, grantedTags: ['State.Phased'] });
const shield = defineEffect({
  id: 'shield',
  duration: 3000,
  grantedTags: ['State.Shielded'],
  absorb: { attribute: 'health', amount: 25 },
});
const agony = defineEffect({
  id: 'agony',
  duration: 6000,
  period: 1000,
  modifiers: [add('health', -4)],
  grantedTags: ['State.Cursed'],
  stacking: { by: 'target', limit: 3, period: 'never' },
  applicationRequirements: { ignore: ['State.Shielded', 'State.Dead'] },
});
const shadowBolt = defineProjectile({ id: 'shadowBolt', speed: 10, radius: 0.3, range: 12, effects: [shadow] });

function count(asc: Asc, attribute: string): void {
  asc.setBaseAttribute(attribute, asc.getAttribute(attribute) + 1);
}

function paladinKit(fault?: string) {
  const renew = defineEffect({
    id: 'renew',
    duration: 6000,
    period: 2000,
    modifiers: [add('health', 3)],
    removalRequirements: fault === 'renewHealsCorpse' ? undefined : { require: ['State.Dead'] },
  });
  const swing = ({ context: { ability } }: Step): void => {
    const { asc } = ability;
    if (foeOf(ability).hasTag('State.Phased')) return;
    ability.applyEffectToTarget(slash, livingFoeOf(ability));
    const power = asc.getAttribute('power');
    const gain = asc.world.random() < 0.12 ? 2 : 1;
    if (power < 3)
      asc.setBaseAttribute('power', fault === 'critOverflowsPower' ? power + gain : Math.min(3, power + gain));
  };
  const comboWindow = (next: string) => ({
    invoke: { src: 'waitInputPress' as const, input: { timeout: 600 }, onDone: next },
    on: { 'input.timedOut': 'done' },
  });
  const lowerBlade = ({ context }: Step): void => context.ability.asc.removeTag('State.Committed');
  const strike = defineAbility({
    id: 'strike',
    tags: ['Ability.Melee'],
    ...able,
    machine: chart.createMachine({
      initial: 'first',
      states: {
        first: { after: { 250: { target: 'linkSecond', actions: swing } } },
        linkSecond: comboWindow('second'),
        second: { after: { 250: { target: 'linkFinisher', actions: swing } } },
        linkFinisher: comboWindow('finisher'),
        finisher: {
          entry: ({ context }) => context.ability.asc.addTag('State.Committed'),
          exit: fault === 'finisherLeavesTag' ? [] : lowerBlade,
          after: { 400: { target: 'done', actions: fault === 'finisherLeavesTag' ? [lowerBlade, swing] : swing } },
        },
        done: { type: 'final' },
      },
    }),
  });
  const verdict = defineAbility({
    id: 'verdict',
    tags: ['Ability.Melee'],
    cost: { power: 2 },
    ...able,
    activate(ability) {
      if (ability.commit()) ability.applyEffectToTarget([smite, manaBurn], livingFoeOf(ability));
    },
  });
  const canStun = (ability: Ability): boolean => !foeOf(ability).hasTag('State.Phased');
  const hammer = defineAbility({
    id: 'hammer',
    tags: ['Ability.Melee'],
    charges: { max: 2, recharge: 8000 },
    ...able,
    machine: chart.createMachine({
      initial: 'raised',
      states: {
        raised: {
          entry: 'commit',
          after: { 300: [{ guard: ({ context }) => canStun(context.ability), target: 'falling' }, { target: 'done' }] },
        },
        falling: {
          after: {
            120: {
              target: 'done',
              actions: ({ context: { ability } }) => {
                if (fault === 'stunLandsInRift' || canStun(ability))
                  ability.applyEffectToTarget(stun, livingFoeOf(ability));
              },
            },
          },
        },
        done: { type: 'final' },
      },
    }),
  });
  const aegis = defineAbility({
    id: 'aegis',
    tags: ['Ability.Holy'],
    cost: { mana: 20 },
    cooldown: 8000,
    ...able,
    activate(ability) {
      if (!ability.commit()) return;
      for (const { handle } of ability.asc.getEffects({ effect: agony })) {
        ability.asc.removeEffect(handle, fault === 'aegisKeepsCurse' ? { stacks: 1 } : {});
      }
      ability.applyEffectToOwner(shield);
    },
  });
  // A wound makes the prayer falter, and a second one before it recovers breaks it.
  const onWound = (target: string) => ({
    src: 'waitAttributeChange' as const,
    input: { attribute: 'health', sourceRequirements: { require: ['Class.Warlock'] } },
    onDone: target,
  });
  const prayer = defineAbility({
    id: 'prayer',
    tags: ['Ability.Holy'],
    cost: { mana: 15 },
    activationOwnedTags: ['State.Praying'],
    blockAbilitiesWithTags: ['Ability.Melee'],
    ...able,
    machine: chart.createMachine({
      entry: 'commit',
      initial: 'praying',
      states: {
        praying: {
          invoke: onWound('faltering'),
          after: { 900: { target: 'done', actions: ({ context }) => void context.ability.applyEffectToOwner(renew) } },
        },
        faltering: { invoke: onWound('broken'), after: { 300: 'recovered' } },
        recovered: {
          after: { 600: { target: 'done', actions: ({ context }) => void context.ability.applyEffectToOwner(renew) } },
        },
        broken: fault === 'prayerNeverEnds' ? {} : { after: { 200: 'done' } },
        done: { type: 'final' },
      },
    }),
  });
  return { abilities: [strike, verdict, hammer, aegis, prayer], renew };
}

function warlockKit(fault?: string) {
  const casting = {
    activationOwnedTags: ['State.Casting'],
    activationBlockedTags: [...able.activationBlockedTags, 'State.Casting'],
  };
  const release = ({ context: { ability } }: Step): void => {
    const foe = livingFoeOf(ability);
    if (!foe && fault !== 'boltThrowsAtCorpse') return ability.cancel();
    const to = ability.asc.world.getAsc(foe!.id)!;
    if (ability.commit()) count(ability.asc, 'boltsPaid');
    else if (fault !== 'boltIsFree') return;
    ability.asc.removeEffects({ effect: nightfall });
    if (launchProjectile(ability, shadowBolt, { to })) count(ability.asc, 'boltsFired');
  };
  const bolt = defineAbility({
    id: 'bolt',
    tags: ['Ability.Spell'],
    cost: { mana: 25 },
    ...casting,
    machine: chart.createMachine({
      initial: 'aiming',
      states: {
        aiming: {
          always: [
            { guard: ({ context }) => !livingFoeOf(context.ability), actions: 'cancel', target: 'done' },
            { guard: ({ context }) => context.ability.asc.hasTag('State.Nightfall'), actions: release, target: 'done' },
            { target: 'casting' },
          ],
        },
        casting: { after: { 800: { target: 'done', actions: release } } },
        done: { type: 'final' },
      },
    }),
  });
  const curse = defineAbility({
    id: 'curse',
    tags: ['Ability.Spell'],
    cost: { mana: 10 },
    cooldown: 500,
    ...able,
    activate(ability) {
      if (!ability.commit()) return;
      ability.applyEffectToTarget(agony, foeOf(ability));
      ability.applyEffectToOwner(nightfall);
    },
  });
  const beamOff = ({ context }: Step): void => context.ability.asc.removeCue('GameplayCue.Drain');
  const drain = defineAbility({
    id: 'drain',
    tags: ['Ability.Spell'],
    cost: { mana: 10 },
    ...casting,
    machine: chart.createMachine({
      entry: 'commit',
      initial: 'draining',
      states: {
        draining: {
          entry: ({ context }) => context.ability.addCue('GameplayCue.Drain', {}, { untilEnd: false }),
          exit: beamOff,
          invoke: { src: 'repeat', input: { interval: 500, count: 4, immediate: false }, onDone: 'done' },
          on: {
            'repeat.performed': [
              { guard: ({ context }) => foeOf(context.ability).hasTag('State.Shielded'), target: 'straining' },
              {
                actions: ({ context: { ability } }) => {
                  ability.applyEffectToTarget(sap, livingFoeOf(ability));
                  ability.applyEffectToOwner(mend);
                },
              },
            ],
          },
        },
        // The beam holds against a shield for a moment, and then snaps.
        straining: {
          entry: ({ context }) =>
            context.ability.addCue('GameplayCue.Drain', {}, { untilEnd: fault !== 'drainLeavesCue' }),
          after: { 400: { target: 'done', actions: beamOff } },
        },
        done: { type: 'final' },
      },
    }),
  });
  // A recast steps out of the rift with a jolt that stuns, and the warlock cannot cast until it is over.
  const unblock = ({ context }: Step): void =>
    context.ability.asc.applyAbilityBlockAndCancelTags({ unblock: ['Ability.Spell'] });
  const rift = defineAbility({
    id: 'rift',
    tags: ['Ability.Move'],
    cooldown: 6000,
    ...able,
    machine: chart.createMachine({
      entry: 'commit',
      initial: 'away',
      states: {
        away: {
          entry: ({ context }) => void context.ability.applyEffectToOwner(phased),
          invoke: { src: 'waitInputPress', input: { timeout: 2000 }, onDone: 'returning' },
          on: { 'input.timedOut': 'done' },
        },
        returning: {
          entry: ({ context }) => context.ability.asc.applyAbilityBlockAndCancelTags({ block: ['Ability.Spell'] }),
          exit: fault === 'riftLeavesBlock' ? [] : unblock,
          after: { 250: { target: 'jolt', actions: fault === 'riftLeavesBlock' ? unblock : [] } },
        },
        jolt: {
          type: 'final',
          entry: ({ context: { ability } }) => void ability.applyEffectToTarget(stun, livingFoeOf(ability)),
        },
        done: { type: 'final' },
      },
    }),
  });
  const lifeTap = change('lifeTap', 'mana', 30);
  const pact = defineAbility({
    id: 'pact',
    tags: ['Ability.Spell'],
    cost: { health: 15 },
    cooldown: 2000,
    ...casting,
    activate(ability) {
      if (ability.commit()) ability.applyEffectToOwner(lifeTap);
    },
  });
  return { abilities: [bolt, curse, drain, rift, pact], lifeTap };
}

function invariant(world: World): void {
  for (const id of ['paladin', 'warlock']) {
    const hero = world.getAsc(id)!;
    const both = (a: string, b: string): boolean => hero.hasTag(a) && hero.hasTag(b);
    if (hero.hasTag('State.Dead') && hero.getAttribute('health') > 0) throw new Error('A corpse has health');
    if (hero.getAttribute('power') > 3) throw new Error('Holy power is above 3');
    if (hero.getAttribute('boltsFired') > hero.getAttribute('boltsPaid')) throw new Error('A bolt was not paid for');
    if (both('State.Shielded', 'State.Cursed')) throw new Error('A shielded hero is cursed');
    if (both('State.Phased', 'State.Stunned')) throw new Error('A phased hero is stunned');
  }
}

/** The game with this fault, or the sound game. Each ability's input id is its own id. */
export function optionsFor(fault?: string): ExploreOptions {
  if (fault !== undefined && !faults.includes(fault as Fault)) throw new Error(`Unknown fault: ${fault}`);
  const paladin = paladinKit(fault);
  const warlock = warlockKit(fault);
  const definitions = [
    vitals,
    slash,
    smite,
    manaBurn,
    shadow,
    sap,
    mend,
    dead,
    stun,
    nightfall,
    phased,
    shield,
    agony,
    shadowBolt,
    paladin.renew,
    warlock.lifeTap,
    ...paladin.abilities,
    ...warlock.abilities,
  ];
  function create(): World {
    const world = createWorld({ definitions });
    for (const [id, kit, x] of [
      ['paladin', paladin, 0],
      ['warlock', warlock, 4],
    ] as const) {
      const hero = world.createAsc({ id, attributes: [vitals], avatar: { position: { x, y: 0 }, radius: 0.5 } });
      hero.addTag(`Class.${id}`);
      for (const ability of kit.abilities) hero.giveAbility(ability, { inputId: ability.id });
      hero.on('attribute.changed', ({ attribute, to }) => {
        if (attribute === 'health' && to <= 0 && !hero.hasTag('State.Dead')) hero.applyEffect(dead);
      });
    }
    return world;
  }
  return { create, invariant };
}
