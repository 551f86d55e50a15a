// Lasting effects of every kind, cues, sources that have gone, and the random generator.
import { defineAbility, defineEffect, type EffectSpec, type Magnitude, type Modifier } from 'xstate-abilities';
import { vitals, type Game } from './game.js';

const add = (attribute: string, magnitude: Magnitude): Modifier => ({ attribute, op: 'add', magnitude });
const lasting = (id: string, ...modifiers: Modifier[]) => defineEffect({ id, duration: 3000, modifiers });

const live = lasting('live', add('armour', { attribute: 'power', coefficient: 0.5 }));
const frozen = lasting(
  'frozen',
  add('armour', { attribute: 'power', snapshot: true }),
  add('maxHealth', { attribute: 'mana', from: 'target', snapshot: true }),
);
const curved = lasting(
  'curved',
  add('mana', {
    curve: {
      keys: [
        [1, 10],
        [5, 50],
      ],
    },
  }),
);
const called = defineEffect({
  id: 'called',
  duration: { setByCaller: 'ms' },
  modifiers: [add('power', { setByCaller: 'amount' })],
  cues: ['GameplayCue.Glow'],
});
const formula = lasting(
  'formula',
  { attribute: 'speed', op: 'multiplyAdditive', magnitude: 1.5 },
  { attribute: 'speed', op: 'divideAdditive', magnitude: 2 },
  { attribute: 'speed', op: 'multiplyCompound', magnitude: 1.25, channel: 1 },
  { attribute: 'speed', op: 'addFinal', magnitude: 3, sourceRequirements: { require: ['Class.Priest'] } },
  { attribute: 'speed', op: 'override', magnitude: 0, targetRequirements: { require: ['State.Rooted'] } },
);
const bleed = defineEffect({
  id: 'bleed',
  duration: 2000,
  period: 500,
  modifiers: [add('health', -1)],
  stacking: { by: 'source', limit: 3 },
  cues: ['GameplayCue.Bleed'],
});
const sunder = defineEffect({
  id: 'sunder',
  duration: 1000,
  modifiers: [add('armour', -1)],
  stacking: { by: 'target', limit: 3, expiration: 'removeOne' },
});
const regrow = defineEffect({
  id: 'regrow',
  duration: 3000,
  period: 400,
  modifiers: [add('health', 2)],
  grantedTags: ['State.Regrowing'],
  ongoingRequirements: { ignore: ['State.Cursed'] },
  cues: ['GameplayCue.Regrow'],
});
const curse = defineEffect({
  id: 'curse',
  duration: 2000,
  period: 1000,
  modifiers: [add('health', { attribute: 'power', coefficient: -0.25 })],
});
const blast = defineEffect({ id: 'blast', modifiers: [add('health', -9)] });
const bomb = defineEffect({ id: 'bomb', duration: 1500, followOn: { expired: [blast] } });
const gamble = defineEffect({ id: 'gamble', chance: 0.5, modifiers: [add('mana', 1)] });
const fly = defineAbility({ id: 'fly', tags: ['Ability.Fly'], activationOwnedTags: ['State.Flying'] });
const wings = defineEffect({ id: 'wings', duration: 1800, grantedAbilities: [{ ability: fly, level: 2, inputId: 7 }] });
const silence = defineEffect({ id: 'silence', duration: 'infinite', blockAbilitiesWithTags: ['Ability.Spell'] });
const spell = defineAbility({ id: 'spell', tags: ['Ability.Spell'], activate: () => {} });
const haste = defineEffect({ id: 'haste', duration: 'infinite', modifiers: [add('speed', ({ level }) => 10 * level)] });
const slow = defineEffect({ id: 'slow', duration: 'infinite', modifiers: [add('speed', ({ level }) => -10 * level)] });

/** As the lich made it before it was destroyed. Games keep these beside their saves. */
const projectile: EffectSpec = {
  effect: 'curse',
  level: 1,
  source: 'lich',
  sourceTags: [],
  captured: { power: [10, 10] },
};

export const effectsGame: Game = {
  name: 'effects',
  definitions: [
    vitals,
    live,
    frozen,
    curved,
    called,
    formula,
    bleed,
    sunder,
    regrow,
    curse,
    bomb,
    gamble,
    wings,
    silence,
    spell,
    haste,
    slow,
  ],
  opening({ world }) {
    const tagResponses = [{ tag: 'State.Fast', effect: haste, opposingTag: 'State.Slow', opposingEffect: slow }];
    const knight = world.createAsc({ id: 'knight', attributes: [vitals], tagResponses, replication: 'full' });
    const priest = world.createAsc({ id: 'priest', attributes: [vitals], replication: 'minimal' });
    const lich = world.createAsc({ id: 'lich', attributes: [vitals] });
    priest.addTag('Class.Priest', { replicate: true });
    for (const each of [live, frozen, formula, bleed, bleed, sunder, sunder, regrow, bomb, wings, silence])
      knight.applyEffect(each, { source: priest });
    knight.applyEffect(curved, { level: 2.5 });
    knight.applyEffect(called, {
      setByCaller: { ms: 2500, amount: 4 },
      tags: ['Effect.Blessing'],
      grantedTags: ['State.Blessed'],
      cueParameters: { colour: 'gold', location: { x: 1, y: 2 } },
    });
    world.tick(100);
    for (const each of [bleed, curse]) knight.applyEffect(each, { source: lich });
    const spec = lich.makeEffectSpec(curse);
    priest.makeEffectSpec(frozen);
    lich.setBaseAttribute('power', 16);
    lich.destroy();
    priest.applyEffect(spec);
    priest.setBaseAttribute('power', 20);
    knight.giveAbility(spell);
    knight.tryActivateAbility(fly);
    knight.addTag('State.Fast', { count: 2 });
    knight.addTag('State.Cursed');
    knight.addCue('GameplayCue.Halo', { colour: 'white', magnitude: 2 });
    world.createAsc({ id: 'unborn', avatar: null }).addCue('GameplayCue.Egg');
    world.random();
    // A third of a microsecond is left over on the clock.
    world.tick(1600 / 3);
  },
  steps: {
    'an empty tick': ({ world }) => world.tick(0),
    'three rolls': ({ world }) => [world.random(), world.random(), world.random()],
    'four gambles': ({ asc }) => [1, 2, 3, 4].map(() => asc('priest').applyEffect(gamble).ok),
    'the source growing stronger': ({ asc }) => asc('priest').setBaseAttribute('power', 40),
    'changes to running effects': ({ asc }) => {
      const knight = asc('knight');
      const handleOf = (effect: string): number => knight.getEffects({ effect })[0]!.handle;
      knight.updateEffect(handleOf('curved'), { level: 4 });
      knight.updateEffect(handleOf('frozen'), { level: 2 });
      knight.updateEffect(handleOf('called'), { setByCaller: { amount: 6 }, remaining: 900 });
      knight.removeEffect(handleOf('bleed'), { stacks: 1 });
    },
    'more stacks': ({ asc }) =>
      [bleed, sunder].map((each) => asc('knight').applyEffect(each, { source: asc('priest') }).handle),
    'a late projectile': ({ asc }) => asc('priest').applyEffect(projectile).ok,
    'the curse lifting': ({ asc }) => asc('knight').removeTag('State.Cursed'),
    'a root': ({ asc }) => asc('knight').addTag('State.Rooted'),
    'slowing instead': ({ asc }) => {
      asc('knight').removeTag('State.Rooted');
      asc('knight').addTag('State.Slow', { count: 3 });
    },
    'a spell, before and after the silence': ({ asc }) => [
      asc('knight').tryActivateAbility(spell).reason,
      asc('knight').removeEffects({ effect: silence }),
      asc('knight').tryActivateAbility(spell).ok,
    ],
    'a birth and some cues': ({ asc }) => {
      asc('unborn').initAbilityActorInfo({ avatar: { position: { x: 0, y: 0 } } });
      asc('knight').removeCue('GameplayCue.Halo');
      asc('knight').executeCue('GameplayCue.Flash', { magnitude: 1 });
    },
    'a third of two seconds': ({ world }) => world.tick(2000 / 3),
    'everything running out': ({ world }) => world.tick(3000),
  },
};
