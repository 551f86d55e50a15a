import { equal } from 'node:assert/strict';
import {
  defineAbility,
  defineEffect,
  parseDefinitions,
  setupAbility,
  waitDelay,
  type Ability,
  type AbilityConfig,
} from 'xstate-abilities';
import { COOLDOWN_MS, MANA_COST, WIND_UP_MS } from './fighters.js';
import { count, figure, ratio, type Row } from './report.js';
import { timeBest, timeTogether } from './timing.js';
import { casts } from './workloads.js';

// Both forms hit their own caster for its power, which is 10, through a value and a set-by-caller number.
const common = { tags: ['Ability.Spell'], cooldown: COOLDOWN_MS, activationOwnedTags: ['State.Casting'] };

const hurt = defineEffect({
  id: 'hurt',
  modifiers: [{ attribute: 'health', op: 'add', magnitude: ({ setByCaller }) => -setByCaller('amount') }],
});
const strike = (ability: Ability): void =>
  void ability.applyEffectToTarget(hurt, ability.asc, { setByCaller: { amount: ability.value('damage') } });
const inCode = {
  ...common,
  values: {
    damage: {
      captures: { power: { attribute: 'power' } },
      calculate: ({ captured, level }) => captured['power']! * level,
    },
  },
  cost: { mana: ({ level }) => MANA_COST * level },
} satisfies Partial<AbilityConfig>;

const hurtData = { id: 'hurt', modifiers: [{ attribute: 'health', op: 'add', magnitude: '-caller.amount' }] };
const strikeData = {
  type: 'applyEffect',
  params: { effect: 'hurt', to: '=source', setByCaller: { amount: '=values.damage' } },
};
const inData = { ...common, values: { damage: 'source.power * level' }, cost: { mana: `${MANA_COST} * level` } };

const windingUp = { entry: 'commit', invoke: { src: 'waitDelay', input: { ms: WIND_UP_MS }, onDone: 'hit' } } as const;
const chartData = (id: string): object => ({
  ...inData,
  id,
  machine: { initial: 'windingUp', states: { windingUp, hit: { type: 'final', entry: strikeData } } },
});

function measureLoad(size: number, runs: number): number {
  const text = JSON.stringify({
    effects: [hurtData],
    abilities: Array.from({ length: size }, (_, at) => chartData(`cast${at}`)),
  });
  const [ms, { all }] = timeBest(runs, () => parseDefinitions(text));
  equal(all.length, size + 1);
  return ms;
}

export function measureData(): Row[] {
  const { abilities } = parseDefinitions({
    effects: [hurtData],
    abilities: [chartData('chart'), { ...inData, id: 'list', activate: ['commit', strikeData] }],
  });
  const machine = setupAbility({ actors: { waitDelay } }).createMachine({
    initial: 'windingUp',
    states: { windingUp, hit: { type: 'final', entry: ({ context }) => strike(context.ability) } },
  });
  const activate = (ability: Ability): void => void (ability.commit() && strike(ability));
  const times = timeTogether({
    chartInCode: casts(defineAbility({ ...inCode, id: 'chart', machine }), 1000),
    chartInData: casts(abilities['chart']!, 1000),
    listInCode: casts(defineAbility({ ...inCode, id: 'list', activate }), 1000),
    listInData: casts(abilities['list']!, 1000),
  });
  const [tenfold, once] = [measureLoad(1000, 1), measureLoad(100, 10)];
  return [
    ratio('a chart cast, from data against code', times.chartInData, times.chartInCode, '×', 1.2),
    ratio('a list of actions, against a function', times.listInData, times.listInCode, '×', 1.2),
    {
      label: 'loading ten times the abilities',
      detail: `${figure(tenfold)} ms for ${count(1000)} / ${figure(once)} ms for 100`,
      value: tenfold / once,
      unit: '×',
      atMost: 15,
    },
  ];
}
