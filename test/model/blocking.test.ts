import { expect, test } from 'vitest';
import { defineAbility } from 'xstate-abilities';
import { forEach, walk, type Model, type Say } from './paths.js';
import { createStage, sayRefusal } from './stage.js';

const abilities = {
  attack: defineAbility({ id: 'attack', tags: ['Attack'], cancelAbilitiesWithTags: ['Attack'] }),
  melee: defineAbility({ id: 'melee', tags: ['Attack.Melee'] }),
  guard: defineAbility({ id: 'guard', blockAbilitiesWithTags: ['Attack'] }),
  disarm: defineAbility({
    id: 'disarm',
    blockAbilitiesWithTags: ['Attack.Melee'],
    cancelAbilitiesWithTags: ['Attack.Melee'],
  }),
};
type Name = keyof typeof abilities;
const names = Object.keys(abilities) as Name[];

interface State {
  active: Record<Name, boolean>;
  meleeProtected: boolean;
  guardLowered: boolean;
  /** Direct blocks of `Attack.Melee`, and of melee's input. */
  tagBlocks: number;
  inputBlocks: number;
}

function refusalOf(state: State, name: Name) {
  const guarded = state.active.guard && !state.guardLowered;
  if (name === 'attack' && guarded) return 'tagsBlocked';
  if (name === 'melee' && (guarded || state.active.disarm || state.tagBlocks > 0)) return 'tagsBlocked';
  if (name === 'melee' && state.inputBlocks > 0) return 'inputBlocked';
  return state.active[name] ? 'alreadyActive' : undefined;
}

function cancel(state: State, say: Say, name: Name) {
  if (!state.active[name] || (name === 'melee' && state.meleeProtected)) return;
  state.active[name] = false;
  if (name === 'guard') state.guardLowered = false;
  say(`cancelled ${name}`);
}

const model: Model<State> = {
  initial: {
    active: { attack: false, melee: false, guard: false, disarm: false },
    meleeProtected: false,
    guardLowered: false,
    tagBlocks: 0,
    inputBlocks: 0,
  },
  moves: {
    ...forEach(names, 'activate', (name) => (state: State, say: Say) => {
      const refusal = refusalOf(state, name);
      if (refusal) return say(`refused: ${refusal}`);
      state.active[name] = true;
      say(`activated ${name}`);
      if (name === 'attack' || name === 'disarm') cancel(state, say, 'melee');
    }),
    ...forEach(names, 'cancel', (name) => (state: State, say: Say) => cancel(state, say, name)),
    cancelAttacksButMelee: (state, say) => cancel(state, say, 'attack'),
    protectMelee: (state) => void (state.meleeProtected = state.active.melee),
    exposeMelee: (state) => void (state.meleeProtected = false),
    lowerGuard: (state) => void (state.guardLowered = state.active.guard),
    raiseGuard: (state) => void (state.guardLowered = false),
    blockTag: (state) => ++state.tagBlocks + state.inputBlocks <= 2,
    unblockTag: (state) => (state.tagBlocks = Math.max(0, state.tagBlocks - 1)),
    blockInput: (state) => ++state.inputBlocks + state.tagBlocks <= 2,
    unblockInput: (state) => (state.inputBlocks = Math.max(0, state.inputBlocks - 1)),
  },
  view: (state) => names.map((name) => ({ name, active: state.active[name], canStart: !refusalOf(state, name) })),
};

test('abilities block and cancel each other by tag as the model says', () => {
  const covered = walk(model, (say) => {
    const { asc, finish } = createStage();
    const running = (name: Name) => asc.getAbilityInstances(abilities[name])[0];
    for (const name of names) asc.giveAbility(abilities[name], { inputId: name });
    asc.on('ability.activated', ({ ability }) => say(`activated ${ability.id}`));
    asc.on('ability.ended', ({ ability, cancelled }) => say(`${cancelled ? 'cancelled' : 'ended'} ${ability.id}`));
    return {
      moves: {
        ...forEach(names, 'activate', (name) => () => sayRefusal(say, asc.tryActivateAbility(abilities[name]))),
        ...forEach(names, 'cancel', (name) => () => asc.cancelAbility(abilities[name])),
        cancelAttacksButMelee: () => asc.cancelAbilities({ withTags: ['Attack'], withoutTags: ['Attack.Melee'] }),
        protectMelee: () => running('melee')?.setCanBeCancelled(false),
        exposeMelee: () => running('melee')?.setCanBeCancelled(true),
        lowerGuard: () => running('guard')?.setShouldBlockOtherAbilities(false),
        raiseGuard: () => running('guard')?.setShouldBlockOtherAbilities(true),
        blockTag: () => asc.blockAbilitiesWithTags(['Attack.Melee']),
        unblockTag: () => asc.unblockAbilitiesWithTags(['Attack.Melee']),
        blockInput: () => asc.blockAbilityByInputId('melee'),
        unblockInput: () => asc.unblockAbilityByInputId('melee'),
      },
      view: () =>
        names.map((name) => ({
          name,
          active: asc.isActive(abilities[name]),
          canStart: asc.canActivateAbility(abilities[name]),
        })),
      finish,
    };
  });
  expect(covered).toEqual({ states: 216, steps: 3456 });
});
