import { expect, test } from 'vitest';
import { defineAbility, type Asc } from 'xstate-abilities';
import { forEach, walk, type Model, type Say } from './paths.js';
import { createStage, sayRefusal } from './stage.js';

const names = ['dash', 'heal'] as const;
type Name = (typeof names)[number];

interface State {
  locked: boolean;
  /** In the order of granting. */
  specs: { name: Name; status: 'pendingGrant' | 'granted' | 'pendingRemoval'; active: boolean }[];
  /** Whose changes wait, in the order asked. */
  waiting: Name[];
}

const find = (state: State, name: Name) => state.specs.find((spec) => spec.name === name);

function settle(state: State, say: Say) {
  if (state.locked) return;
  for (const name of state.waiting.splice(0)) {
    const spec = find(state, name)!;
    if (spec.status === 'pendingGrant') {
      spec.status = 'granted';
      say(`given ${name}`);
    } else {
      if (spec.active) say(`ended ${name}`);
      state.specs.splice(state.specs.indexOf(spec), 1);
      say(`removed ${name}`);
    }
  }
}

function askRemoval(state: State, name: Name) {
  const spec = find(state, name);
  if (spec?.status === 'pendingGrant') {
    state.specs.splice(state.specs.indexOf(spec), 1);
    state.waiting.splice(state.waiting.indexOf(name), 1);
  } else if (spec?.status === 'granted') {
    spec.status = 'pendingRemoval';
    state.waiting.push(name);
  }
}

const model: Model<State> = {
  initial: { locked: false, specs: [], waiting: [] },
  moves: {
    lock: (state) => !state.locked && (state.locked = true),
    unlock(state, say) {
      if (!state.locked) return false;
      state.locked = false;
      settle(state, say);
    },
    ...forEach(names, 'give', (name) => (state: State, say: Say) => {
      if (find(state, name)) return false;
      state.specs.push({ name, status: 'pendingGrant', active: false });
      state.waiting.push(name);
      settle(state, say);
    }),
    ...forEach(names, 'clear', (name) => (state: State, say: Say) => {
      askRemoval(state, name);
      settle(state, say);
    }),
    clearAll(state, say) {
      for (const { name } of [...state.specs]) askRemoval(state, name);
      settle(state, say);
    },
    ...forEach(names, 'activate', (name) => (state: State, say: Say) => {
      const spec = find(state, name);
      if (!spec || spec.status === 'pendingGrant') say('refused: invalidHandle');
      else if (spec.status === 'pendingRemoval') say('refused: pendingRemoval');
      else if (spec.active) say('refused: alreadyActive');
      else spec.active = true;
    }),
  },
  view: (state) => ({
    listed: state.specs.filter(({ status }) => status !== 'pendingGrant').map(({ name }) => name),
    specs: names.map((name) => {
      const { status = 'absent', active = false } = find(state, name) ?? {};
      const foundWith = {
        absent: [],
        pendingGrant: ['grants', 'all'],
        granted: ['none', 'grants', 'removals', 'all', undefined],
        pendingRemoval: ['removals', 'all', undefined],
      }[status];
      return { active, foundWith };
    }),
  }),
};

const abilities = { dash: defineAbility({ id: 'dash' }), heal: defineAbility({ id: 'heal' }) };

/** Each runs `inside` while the ASC is walking its specs. */
const locks: Record<string, (asc: Asc, inside: () => void) => void> = {
  "an ability's body": (asc, inside) => asc.giveAbilityAndActivateOnce(defineAbility({ id: 'lock', activate: inside })),
  'a grant': (asc, inside) => asc.clearAbility(asc.giveAbility(defineAbility({ id: 'lock', onGive: inside }))),
  'a removal': (asc, inside) => asc.clearAbility(asc.giveAbility(defineAbility({ id: 'lock', onRemove: inside }))),
  'a cancel': (asc, inside) =>
    asc.cancelAbility(asc.giveAbilityAndActivateOnce(defineAbility({ id: 'lock', onEnd: inside }))),
};

test.each(Object.keys(locks))('changes asked for during %s wait as the model of the list lock says', (name) => {
  const covered = walk(model, (say, nest) => {
    const { asc, finish } = createStage();
    const handles = { dash: 0, heal: 0 };
    let locked = false;
    for (const change of ['given', 'removed', 'ended'] as const)
      asc.on(`ability.${change}`, ({ ability }) => ability.id !== 'lock' && say(`${change} ${ability.id}`));
    return {
      moves: {
        lock() {
          locked = true;
          locks[name]!(asc, () => nest(() => !locked));
        },
        unlock: () => (locked = false),
        ...forEach(names, 'give', (name) => () => (handles[name] = asc.giveAbility(abilities[name]))),
        ...forEach(names, 'clear', (name) => () => asc.clearAbility(handles[name])),
        clearAll: () => asc.clearAllAbilities(),
        ...forEach(names, 'activate', (name) => () => sayRefusal(say, asc.tryActivateAbility(handles[name]))),
      },
      view: () => ({
        listed: asc.getAbilities().flatMap(({ ability }) => (ability.id === 'lock' ? [] : [ability.id])),
        specs: names.map((name) => ({
          active: asc.isActive(handles[name]),
          foundWith: (['none', 'grants', 'removals', 'all', undefined] as const).filter((pending) =>
            asc.getAbility(handles[name], pending && { pending }),
          ),
        })),
      }),
      finish,
    };
  });
  expect(covered).toEqual({ states: 78, steps: 486 });
});
