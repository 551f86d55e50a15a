// Specs, activations, input and blocks, and every command that a recording can hold.
import {
  defineAbility,
  defineAbilitySet,
  defineAttributes,
  defineEffect,
  setupAbility,
  type Ability,
  type AbilityConfig,
  waitConfirmCancel,
} from 'xstate-abilities';
import { cast, report, show, vitals, type Game, type Scene } from './game.js';
import { waiter } from './waiter.js';

const timed = (ms: number, config: AbilityConfig) =>
  defineAbility({
    machine: setupAbility().createMachine({
      id: config.id,
      initial: 'running',
      states: { running: { after: { [ms]: 'done' } }, done: { type: 'final', entry: 'commit' } },
    }),
    ...config,
  });
const instant = (config: AbilityConfig) => defineAbility({ activate: (ability) => void ability.commit(), ...config });

const guard = defineEffect({
  id: 'guard',
  duration: 'infinite',
  modifiers: [{ attribute: 'armour', op: 'add', magnitude: 3 }],
});
const cut = defineEffect({ id: 'cut', modifiers: [{ attribute: 'health', op: 'add', magnitude: -4 }] });

const stance = defineAbility({
  id: 'stance',
  tags: ['Ability.Stance'],
  activationOwnedTags: ['State.Braced'],
  blockAbilitiesWithTags: ['Ability.Move'],
  activationGroup: 'exclusiveBlocking',
});
const aura = defineAbility({ id: 'aura', blockAbilitiesWithTags: ['Ability.Shout'] });
const counted = defineAbility({ id: 'counted', instancing: 'nonInstanced', activationOwnedTags: ['State.Counted'] });
const volley = timed(600, { id: 'volley', instancing: 'perExecution' });
const farewell = timed(700, { id: 'farewell' });
const scroll = timed(800, { id: 'scroll' });
const sprint = timed(5000, { id: 'sprint', activationGroup: 'exclusiveReplaceable' });
const riposte = timed(900, {
  id: 'riposte',
  triggers: [{ tag: 'Event.Parry' }],
  additionalCosts: [{ check: () => true, pay: ({ asc }) => asc.addTag('Spent.Arrow'), onlyOnHit: true }],
  onEnd: (_, ability) =>
    report(ability, show(ability.event, ['tag', 'instigator', 'target', 'magnitude', 'targetData', 'data'])),
});
const blink = instant({ id: 'blink', tags: ['Ability.Move'], charges: { max: 3, recharge: 700 } });
const shout = instant({ id: 'shout', tags: ['Ability.Shout'], cooldown: 1500, cost: { mana: 10 } });
const kick = instant({
  id: 'kick',
  tags: ['Ability.Kick'],
  cooldown: { duration: { setByCaller: 'rest' }, tags: ['Cooldown.Legs'] },
});
const fire = instant({ id: 'fire', activationPolicy: 'whileInputActive', cost: { ammo: 1 } });
const wave = instant({ id: 'wave' });
const puppet = timed(9000, { id: 'puppet', instancing: 'perExecution', cost: { mana: 1 }, cooldown: 10 });
const ask = waiter('ask', waitConfirmCancel, {}, ['confirmed', 'waited']);
const rifle = defineAbilitySet({
  id: 'rifle',
  attributes: [defineAttributes({ ammo: 30 }, { id: 'magazine' })],
  abilities: [{ ability: fire, level: 2, inputTag: 'Input.Fire' }],
  effects: [{ effect: guard, level: 2 }],
});

/** The handle that the rifle gets in the opening. */
const RIFLE = 1;

const refusals = ({ asc }: Scene): unknown =>
  ['monk', 'statue'].flatMap((id) =>
    asc(id)
      .getAbilities()
      .map(
        ({ ability, handle }) =>
          `${ability.id} ${asc(id)
            .explainActivation(handle)
            .map(({ reason }) => reason)
            .join('+')}`,
      ),
  );

function withPuppet({ asc }: Scene, use: (ability: Ability) => void): void {
  cast(asc('rival'), puppet);
  use(asc('rival').getAbilityInstances(puppet).at(-1)!);
}

export const abilitiesGame: Game = {
  name: 'abilities',
  definitions: [
    vitals,
    cut,
    rifle,
    stance,
    aura,
    counted,
    volley,
    farewell,
    scroll,
    sprint,
    riposte,
    blink,
    shout,
    kick,
    wave,
    puppet,
    ask,
  ],
  props: () => ({ sourceObjects: { gun: { id: 'gun' } } }),
  opening({ world, sourceObjects }) {
    const monk = world.createAsc({ id: 'monk', attributes: [vitals] });
    if (monk.giveAbilitySet(rifle, { sourceObject: sourceObjects['gun'] }) !== RIFLE)
      throw new Error('The rifle has another handle.');
    const rival = world.createAsc({ id: 'rival', attributes: [vitals], owner: monk, avatar: 'model-7' });
    const statue = world.createAsc({ id: 'statue' });
    monk.setTagRelationships([{ tag: 'Ability.Kick', activationBlockedTags: ['State.Braced'] }]);
    cast(monk, blink, { inputId: 2 });
    monk.tryActivateAbility(blink);
    cast(monk, shout, { level: 3, sourceObject: { maker: 'nobody' } });
    cast(monk, kick, { setByCaller: { rest: 400 } });
    for (const each of [stance, aura, counted, volley, farewell, ask]) cast(monk, each);
    cast(rival, sprint);
    world.tick(100);
    for (const each of [counted, volley]) monk.tryActivateAbility(each);
    monk.setRemoveAbilityOnEnd(farewell);
    monk.giveAbilityAndActivateOnce(scroll);
    monk.giveAbility(riposte);
    const targetData = [{ kind: 'actors', ids: ['rival'] }] as const;
    monk.sendGameplayEvent('Event.Parry', { instigator: rival, target: monk, magnitude: 2, targetData, data: 'high' });
    const braced = monk.getAbilityInstances(stance)[0]!;
    braced.setCanBeCancelled(false);
    braced.setCameraMode({ view: 'shoulder' });
    braced.applyEffectToOwner(guard, { untilEnd: true });
    braced.addCue('GameplayCue.Brace');
    const glowing = monk.getAbilityInstances(aura)[0]!;
    glowing.setShouldBlockOtherAbilities(false);
    glowing.setCameraMode('wide');
    monk.giveAbility(wave, { inputId: 'wave', dynamicTags: ['Input.Wave'] });
    monk.pressInput('wave');
    monk.bindInput({ confirm: 'yes', cancel: 9 });
    monk.blockAbilityByInputId(2);
    monk.blockAbilitiesWithTags(['Ability.Kick']);
    statue.giveAbility(wave);
    statue.setUserAbilityActivationInhibited(true);
    monk.pressInputTag('Input.Fire');
    world.tick(100);
    monk.pressInputTag('Input.Wave');
    monk.releaseInputTag('Input.Wave');
  },
  steps: {
    'asking what can start': refusals,
    'asking who is who': ({ asc }) => [asc('rival').owner === asc('monk'), asc('rival').avatar],
    'a tick with input waiting': ({ world }) => world.tick(50),
    'letting go': ({ asc }) => {
      asc('monk').releaseInputTag('Input.Fire');
      asc('monk').releaseInput('wave');
    },
    'a bound confirm': ({ asc }) => asc('monk').pressInput('yes'),
    'a cancel that the stance ignores': ({ asc }) => asc('monk').cancelAbilities({ withTags: ['Ability.Stance'] }),
    'the aura blocking again': ({ asc }) => {
      asc('monk').getAbilityInstances(aura)[0]!.setShouldBlockOtherAbilities(true);
      return asc('monk').areAbilityTagsBlocked(['Ability.Shout']);
    },
    'three ends': ({ asc }) => [aura, stance, counted].forEach((each) => asc('monk').endAbility(each)),
    'lifting the blocks': (scene) => {
      scene.asc('monk').unblockAbilityByInputId(2);
      scene.asc('monk').unblockAbilitiesWithTags(['Ability.Kick']);
      scene.asc('monk').adjustCooldown(shout, -300);
      scene.asc('statue').setUserAbilityActivationInhibited(false);
      return refusals(scene);
    },
    'the sprint being replaced': ({ asc }) => cast(asc('rival'), stance),
    'the casts finishing': ({ world }) => world.tick(1000),
    'other ways to start and stop': ({ asc }) => {
      const monk = asc('monk');
      monk.updateAbility(kick, { level: 2 });
      monk.tryActivateAbilitiesByTag(['Ability.Kick']);
      monk.triggerAbilityFromGameplayEvent(wave, 'Event.Greeting', { magnitude: 1 });
      monk.actor.send({ type: 'tryActivateAbility', ability: blink });
      monk.cancelAbility(counted);
    },
    'commands to running abilities': (scene) => {
      withPuppet(scene, (ability) => {
        ability.commitCost();
        ability.changeActivationGroup('independent');
        ability.applyEffectToTarget(ability.makeEffectSpec(cut), scene.asc('monk'));
        ability.executeCue('GameplayCue.Puff');
        ability.addCue('GameplayCue.Strings');
        ability.removeCue('GameplayCue.Strings');
        ability.cancel();
      });
      withPuppet(scene, (ability) => {
        ability.commitCooldown();
        ability.endLocally();
      });
      scene.world.tick(20);
      withPuppet(scene, (ability) => {
        ability.commit();
        ability.end();
      });
    },
    'taking things away': ({ asc }) => {
      asc('monk').clearAbilitySet(RIFLE);
      asc('monk').clearAbility(volley);
      asc('monk').clearAllAbilitiesWithInputId('wave');
      asc('rival').clearAllAbilities();
      asc('statue').destroy();
    },
    'the end of the world': ({ world }) => {
      world.tick(500);
      world.destroy();
    },
  },
};
