import { expect, test } from 'vitest';
import { defineAbility } from 'xstate-abilities';
import { forEach, walk, type Model, type Say } from './paths.js';
import { createStage, sayRefusal } from './stage.js';

// There is one ability for each group, named after the group that it starts in.
const groups = ['independent', 'exclusiveReplaceable', 'exclusiveBlocking'] as const;
type Group = (typeof groups)[number];
type State = Record<Group, { group: Group; cancellable: boolean } | null>;

const othersIn = (state: State, name: Group, group: Group) =>
  groups.filter((other) => other !== name && state[other]?.group === group);

function refusalOf(state: State, name: Group) {
  if (name !== 'independent' && groups.some((any) => state[any]?.group === 'exclusiveBlocking'))
    return 'activationGroup';
  return state[name] ? 'alreadyActive' : undefined;
}

function cancel(state: State, say: Say, name: Group) {
  if (!state[name]?.cancellable) return;
  state[name] = null;
  say(`cancelled ${name}`);
}

function join(state: State, say: Say, name: Group, group: Group) {
  state[name] = { group, cancellable: state[name]?.cancellable ?? true };
  if (group !== 'independent')
    for (const other of othersIn(state, name, 'exclusiveReplaceable')) cancel(state, say, other);
}

const changes = <Move>(move: (name: Group, group: Group) => Move): Record<string, Move> =>
  Object.assign({}, ...groups.map((name) => forEach(groups, `move ${name} to`, (group) => move(name, group))));

const model: Model<State> = {
  initial: { independent: null, exclusiveReplaceable: null, exclusiveBlocking: null },
  moves: {
    ...forEach(groups, 'activate', (name) => (state: State, say: Say) => {
      const refusal = refusalOf(state, name);
      if (refusal) say(`refused: ${refusal}`);
      else join(state, say, name, name);
    }),
    ...forEach(groups, 'cancel', (name) => (state: State, say: Say) => cancel(state, say, name)),
    ...forEach(groups, 'protect', (name) => (state: State, say: Say) => {
      if (state[name]?.group === 'exclusiveReplaceable') say('warned');
      else if (state[name]) state[name].cancellable = false;
    }),
    ...forEach(groups, 'expose', (name) => (state: State) => {
      if (state[name]) state[name].cancellable = true;
    }),
    ...changes((name, group) => (state: State, say: Say) => {
      if (!state[name]) return;
      const blocked = group !== 'independent' && othersIn(state, name, 'exclusiveBlocking').length > 0;
      if (blocked || (group === 'exclusiveReplaceable' && !state[name].cancellable)) say('stays');
      else join(state, say, name, group);
    }),
  },
  view: (state) =>
    groups.map((name) => ({ name, cancellable: state[name]?.cancellable, refusal: refusalOf(state, name) })),
};

const abilities = Object.fromEntries(groups.map((id) => [id, defineAbility({ id, activationGroup: id })]));

test('activation groups refuse and replace each other as the model says', () => {
  const covered = walk(model, (say) => {
    const { asc, finish } = createStage({}, { onWarning: () => say('warned') });
    const running = (name: Group) => asc.getAbilityInstances(abilities[name])[0];
    const cancellable: Record<string, boolean | undefined> = {};
    for (const name of groups) asc.giveAbility(abilities[name]!);
    asc.on('ability.activated', ({ ability }) => (cancellable[ability.id] = true));
    asc.on('ability.cancellableChanged', (change) => (cancellable[change.ability.id] = change.cancellable));
    asc.on('ability.ended', ({ ability, cancelled }) => {
      cancellable[ability.id] = undefined;
      say(`${cancelled ? 'cancelled' : 'ended'} ${ability.id}`);
    });
    return {
      moves: {
        ...forEach(groups, 'activate', (name) => () => sayRefusal(say, asc.tryActivateAbility(abilities[name]!))),
        ...forEach(groups, 'cancel', (name) => () => asc.cancelAbility(abilities[name]!)),
        ...forEach(groups, 'protect', (name) => () => running(name)?.setCanBeCancelled(false)),
        ...forEach(groups, 'expose', (name) => () => running(name)?.setCanBeCancelled(true)),
        ...changes((name, group) => () => running(name)?.changeActivationGroup(group) === false && say('stays')),
      },
      view: () =>
        groups.map((name) => ({
          name,
          cancellable: cancellable[name],
          refusal: asc.explainActivation(abilities[name]!)[0]?.reason,
        })),
      finish,
    };
  });
  expect(covered).toEqual({ states: 108, steps: 2268 });
});
