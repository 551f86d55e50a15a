// Two heroes with five sound abilities each, among which a test or a benchmark hides a faulty one.
import { assign } from 'xstate';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  radius,
  setupAbility,
  waitGameplayTagRemoved,
  waitInputPress,
  waitInputRelease,
  waitTargetData,
  type Ability,
  type AbilityConfig,
  type AbilityDefinition,
  type EffectDefinition,
  type World,
} from 'xstate-abilities';

export type Args = { context: { ability: Ability; count?: number } };

const vitals = defineAttributes({ health: { base: 100, min: 0 }, mana: { base: 100, min: 0 } });
const damage = defineEffect({ id: 'damage', modifiers: [{ attribute: 'health', op: 'add', magnitude: -5 }] });
const stun = defineEffect({ id: 'stun', duration: 700, grantedTags: ['Stunned'] });
const guarded = defineEffect({ id: 'guarded', duration: 1500, grantedTags: ['Guarded'] });
export const definitions = [vitals, damage, stun, guarded];

const strike =
  (effect: EffectDefinition) =>
  ({ context: { ability } }: Args) =>
    void ability.applyEffectToTarget(effect, ability.asc.world.getAsc(ability.asc.id === 'mage' ? 'ogre' : 'mage'));
export const root = ({ context }: Args) => void context.ability.asc.addTag('Rooted');
export const unroot = ({ context }: Args) => void context.ability.asc.removeTag('Rooted');

/** An ability whose chart starts in the first of these states, and ends in `done`. */
export function chart(id: string, states: object, config: Partial<AbilityConfig> = {}): AbilityDefinition {
  const actors = { waitTargetData, waitGameplayTagRemoved, waitInputPress, waitInputRelease };
  const machine = setupAbility({ actors }).createMachine({
    initial: Object.keys(states)[0],
    states: { ...states, done: { type: 'final' } },
  } as never);
  return defineAbility({ id, machine, ...config });
}

const aim = { src: 'waitTargetData', input: { targeter: radius({ radius: 5 }), confirmation: 'userConfirmed' } };
export const kit = [
  chart(
    'bolt',
    {
      aiming: {
        invoke: aim,
        on: { 'target.valid': { target: 'casting', actions: 'commit' }, 'target.cancelled': { actions: 'cancel' } },
      },
      casting: { after: { 500: { target: 'done', actions: strike(damage) } } },
    },
    { cost: { mana: 20 }, cooldown: 1000, tags: ['Spell'], activationBlockedTags: ['Stunned'] },
  ),
  chart(
    'charge',
    { holding: { invoke: { src: 'waitInputRelease', onDone: { target: 'done', actions: strike(damage) } } } },
    { blockAbilitiesWithTags: ['Spell'] },
  ),
  chart(
    'dodge',
    { rolling: { entry: 'commit', after: { 300: 'done' } } },
    { cooldown: 800, cancelAbilitiesWithTags: ['Spell'], activationOwnedTags: ['Dodging'] },
  ),
  chart(
    'bash',
    { winding: { entry: 'commit', after: { 250: { target: 'done', actions: strike(stun) } } } },
    { cost: { mana: 10 }, cooldown: 3000 },
  ),
  defineAbility({
    id: 'guard',
    cooldown: 4000,
    activate: (ability) => void (ability.commit() && ability.applyEffectToOwner(guarded)),
  }),
];

/** Four swings, each begun by a press in the window after the last. The fourth roots, and if it leaks, a cancel leaves that. */
export function combo(leaks: boolean): AbilityDefinition {
  const isFourth = ({ context }: Args) => context.count === 4;
  const inFourth = (action: typeof root) => (args: Args) => isFourth(args) && action(args);
  return chart('combo', {
    swing: {
      entry: [assign({ count: ({ context }) => (context['count'] ?? 0) + 1 }), inFourth(root)],
      exit: leaks ? [] : inFourth(unroot),
      after: {
        200: [
          { guard: isFourth, target: 'done', actions: leaks ? unroot : [] },
          { target: 'window', actions: strike(damage) },
        ],
      },
    },
    window: { invoke: { src: 'waitInputPress', onDone: 'swing' }, after: { 400: 'done' } },
  });
}

const duel = (both: AbilityDefinition[], extra: AbilityDefinition[]) => (): World => {
  const world = createWorld();
  for (const [x, id] of ['mage', 'ogre'].entries()) {
    const asc = world.createAsc({ id, attributes: [vitals], avatar: { position: { x, y: 0 } } });
    for (const ability of id === 'mage' ? [...both, ...extra] : both) asc.giveAbility(ability, { inputId: ability.id });
  }
  return world;
};

/** A `create` in which the mage has these abilities beside the kit. */
export const heroesWith = (...extra: AbilityDefinition[]) => duel(kit, extra);
/** The same without the kit. */
export const mageWith = (...abilities: AbilityDefinition[]) => duel([], abilities);
