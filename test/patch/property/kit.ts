// What the hero has besides a recipe: the stacks, bounds, grants and names that few recipes have for a patch to change.
import type * as library from 'xstate-abilities';
import type { AbilityConfig, Asc, EffectConfig } from 'xstate-abilities';
import type { Dice } from './dice.js';

/** A change that running state cannot take up: an attribute is gone, an effect is instant, or a state has a new name that nobody is told. */
export type Flaw = 'attribute' | 'effect' | 'activation';

export interface KitOptions {
  readonly armour: string;
  readonly mood: string;
  readonly flaw?: Flaw;
  /** What ends one of the chant's states. */
  readonly wait?: 'invoke' | 'after' | 'always';
  /** The dice for one definition, if this build edits it. */
  diceFor(id: string): Dice | undefined;
}

/** The kit's one set-by-caller value. */
export const BONUS = 9;

export function defineKit(lib: typeof library, { armour, mood, flaw, wait = 'invoke', diceFor }: KitOptions) {
  const extras = [...(flaw === 'attribute' ? [] : ['luck']), ...(diceFor('kit.set') ? ['poise'] : [])];
  const set = lib.defineAttributes({
    maxArmour: { base: 80, min: 0, max: 200 },
    [armour]: { base: 60, min: 0, max: 'maxArmour' },
    focus: { base: 10, min: 0, max: 90 },
    ...Object.fromEntries(extras.map((name) => [name, 1])),
  });
  /** One of several ways to be, of which the first is the unedited one. */
  const either = <T>(id: string, ...choices: T[]): T => diceFor(id)?.pick(choices) ?? choices[0]!;
  const limit = (id: string) =>
    either<Partial<AbilityConfig>>(`${id} limit`, { charges: { max: 3, recharge: 2000 } }, { cooldown: 1500 }, {});
  const instancing = (id: string) =>
    either<AbilityConfig['instancing']>(`${id} instancing`, 'perActor', 'perExecution');
  const roar = lib.defineAbility({ id: 'kit.roar', ...limit('roar'), activate: (ability) => void ability.commit() });

  /** An effect whose very kind may change. */
  const buff = (config: EffectConfig) => {
    const dice = diceFor(`${config.id} kind`);
    return lib.defineEffect({
      ...config,
      ...dice?.pick<Partial<EffectConfig>>([
        { duration: 'infinite' },
        { duration: 2000 },
        { period: config.period ? undefined : 750 },
        { stacking: undefined },
        { stacking: { by: 'target', limit: 2 } },
        { grantedAbilities: [{ ability: roar }] },
        { grantedAbilities: [], ongoingRequirements: undefined },
      ]),
    });
  };
  const buffs = [
    buff({
      id: 'kit.plate',
      duration: 4000,
      stacking: { by: 'target', limit: 3 },
      modifiers: [
        { attribute: armour, op: 'add', magnitude: 6 },
        { attribute: 'focus', op: 'multiplyAdditive', magnitude: 1.5 },
      ],
    }),
    buff({
      id: 'kit.rust',
      duration: 3000,
      grantedTags: ['Mark'],
      cues: ['GameplayCue.Rust'],
      modifiers: [{ attribute: 'maxArmour', op: 'multiplyCompound', magnitude: 0.75 }],
    }),
    buff({
      id: 'kit.fury',
      duration: 'infinite',
      ongoingRequirements: { require: [mood] },
      grantedAbilities: [{ ability: roar }],
      modifiers: [
        { attribute: 'focus', op: 'add', magnitude: { attribute: armour, from: 'target', coefficient: 0.25 } },
      ],
    }),
    buff({ id: 'kit.mend', duration: 3000, period: 500, modifiers: [{ attribute: armour, op: 'add', magnitude: 4 }] }),
  ];
  const spark = lib.defineEffect({
    id: 'kit.spark',
    duration: flaw === 'effect' ? undefined : 5000,
    modifiers: [{ attribute: 'focus', op: 'add', magnitude: 2 }],
  });
  // It follows an attribute of another ASC.
  const envy = lib.defineEffect({
    id: 'kit.envy',
    duration: 4000,
    stacking: { by: 'source', limit: 2 },
    modifiers: [
      { attribute: 'focus', op: 'add', magnitude: { attribute: armour, from: 'source', coefficient: 0.5 } },
      {
        attribute: 'maxArmour',
        op: 'add',
        magnitude: { setByCaller: 'bonus' },
        targetRequirements: { ignore: ['Mark'] },
      },
    ],
  });
  const calm = lib.defineEffect({
    id: 'kit.calm',
    duration: 'infinite',
    modifiers: [{ attribute: 'focus', op: 'addFinal', magnitude: 3 }],
  });
  const vigil = lib.defineAbility({
    id: 'kit.vigil',
    activationPolicy: 'onSpawn',
    instancing: instancing('vigil'),
    activationOwnedTags: either('vigil tags', ['State.Vigilant'], ['State.Watchful']),
    machine: lib.setupAbility().createMachine({
      entry: ({ context }) => context.ability.applyEffectToOwner(calm, { untilEnd: true }),
    }),
  });
  const first = flaw === 'activation' ? 'inhaling' : 'breathing';
  const singing = {
    invoke: { invoke: { src: 'waitDelay', input: { ms: 500 }, onDone: 'sung' } },
    after: { after: { 400: 'sung' } },
    always: { always: 'sung' },
  } as const;
  const { waitDelay, waitAttributeChange, waitGameplayTagAdded } = lib;
  const chant = lib.defineAbility({
    id: 'kit.chant',
    ...limit('chant'),
    instancing: instancing('chant'),
    blockAbilitiesWithTags: either('chant blocks', [], ['Ability.Aim'], [`${mood}.Angry`]),
    activationOwnedTags: either('chant tags', ['State.Chanting'], [`${mood}.Solemn`]),
    machine: lib.setupAbility({ actors: { waitDelay, waitAttributeChange, waitGameplayTagAdded } }).createMachine({
      initial: 'casting',
      states: {
        casting: {
          entry: ['commit', ({ context }) => context.ability.applyEffectToOwner(calm, { untilEnd: true })],
          initial: first,
          states: {
            [first]: { after: { 600: 'singing' } },
            singing: singing[wait],
            sung: {
              invoke: [
                { src: 'waitAttributeChange', input: { attribute: armour }, onDone: 'silent' },
                { src: 'waitGameplayTagAdded', input: { tag: `${mood}.Angry` }, onDone: 'silent' },
                { src: 'waitDelay', input: { ms: 800 }, onDone: 'silent' },
              ],
            },
            silent: { type: 'final' },
          },
          onDone: 'done',
        },
        done: { type: 'final', entry: ({ context }) => context.ability.applyEffectToOwner(spark) },
      },
    }),
  });
  const grants = lib.defineAbilitySet({
    id: 'kit',
    attributes: [set],
    abilities: [{ ability: vigil }, { ability: chant }],
  });

  const angry = `${mood}.Angry`;
  const moves: ((hero: Asc) => unknown)[] = [
    ...[...buffs, buffs[0]!, spark].map((effect) => (hero: Asc) => hero.applyEffect(effect)),
    ...[chant, chant, roar].map(
      (ability) => (hero: Asc) => hero.getAbility(ability) && hero.tryActivateAbility(ability),
    ),
    (hero) => hero.world.getAsc('rival')!.applyEffect(envy, { source: hero, setByCaller: { bonus: BONUS } }),
    (hero) => hero.world.getAsc('rival')!.applyEffect(buffs[1]!),
    (hero) => (hero.hasTag(angry) ? hero.removeTag(angry) : hero.addTag(angry)),
  ];
  return { definitions: [grants, roar, spark, envy, calm, ...buffs], set, grants, buffs, spark, chant, roar, moves };
}
