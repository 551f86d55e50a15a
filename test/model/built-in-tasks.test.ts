import { expect, test } from 'vitest';
import * as library from 'xstate-abilities';
import { defineAbility, defineAttributes, defineEffect, defineTargeter, type Targeting } from 'xstate-abilities';
import { walkTaskLifecycle, type TaskTrial } from './task-lifecycle.js';

const attributes = [defineAttributes({ health: 100, maxHealth: 100 })];
const mark = defineEffect({ id: 'mark', duration: 'infinite', stacking: { by: 'target' } });
const ward = defineEffect({ id: 'ward', duration: 'infinite', immunities: [{ effect: mark }] });
const jab = defineAbility({ id: 'jab', activate: (ability) => void ability.commit() });
const far = { x: 50, y: 0 };

type Prepare = TaskTrial['prepare'];
type Stage = Parameters<Prepare>[0];

/** A task with this input waits until `finish`. `before` sets the scene. */
function waits(input: object, finish: (stage: Stage) => unknown, before?: (stage: Stage) => unknown): Prepare {
  return (stage) => {
    before?.(stage);
    return { input, finish: () => finish(stage) };
  };
}

const aSecond = ({ world }: Stage) => world.tick(1000);
const hurt = ({ asc }: Stage) => asc.setBaseAttribute('health', 10);
const addTag = ({ asc }: Stage) => asc.addTag('State.Wet');
const applyMark = ({ asc }: Stage) => asc.applyEffect(mark);
const useJab = ({ asc }: Stage) => asc.giveAbilityAndActivateOnce(jab);
const press = ({ asc }: Stage) => asc.pressInput('button');
const confirm = ({ asc }: Stage) => asc.confirmInput();

const waiting: Record<string, Prepare> = {
  moveToLocation: waits({ to: far, ms: 1000 }, aSecond),
  playMontageAndWait: waits({ montage: { id: 'swing', length: 1000 } }, aSecond),
  repeat: waits({ interval: 500, count: 3 }, aSecond),
  waitAbilityActivate: waits({ ability: jab }, useJab),
  waitAbilityCommit: waits({ ability: jab }, useJab),
  waitAbilityEnd: waits({ ability: jab }, useJab),
  waitAttributeChange: waits({ attribute: 'health' }, hurt),
  waitAttributeChangeRatioThreshold: waits(
    { numerator: 'health', denominator: 'maxHealth', comparison: 'lessThan', value: 0.5 },
    hurt,
  ),
  waitAttributeChangeThreshold: waits({ attribute: 'health', comparison: 'lessThan', value: 50 }, hurt),
  waitCancel: waits({}, ({ asc }) => asc.cancelInput()),
  waitConfirm: waits({}, confirm),
  waitConfirmCancel: waits({}, confirm),
  waitDelay: waits({ ms: 1000 }, aSecond),
  waitEffectApplied: waits({}, applyMark),
  waitEffectBlockedByImmunity: waits({}, applyMark, ({ asc }) => asc.applyEffect(ward)),
  waitEffectRemoved: waits({ query: {} }, ({ asc }) => asc.removeEffects({}), applyMark),
  waitEffectStackChange: waits({ query: {} }, applyMark, applyMark),
  waitGameplayEvent: waits({ tag: 'Event.Hit' }, ({ asc }) => asc.sendGameplayEvent('Event.Hit')),
  waitGameplayTagAdded: waits({ tag: 'State.Wet' }, addTag),
  waitGameplayTagCountChanged: waits({ tag: 'State.Wet' }, addTag),
  waitGameplayTagQuery: waits({ query: { any: ['State.Wet'] } }, addTag),
  waitGameplayTagRemoved: waits({ tag: 'State.Wet' }, ({ asc }) => asc.removeTag('State.Wet'), addTag),
  waitInputPress: (stage) => {
    // A press would start the ability again once it has ended.
    return { input: {}, finish: () => stage.world.stats().activeAbilities > 0 && press(stage) };
  },
  waitInputRelease: waits({}, ({ asc }) => asc.releaseInput('button')),
  waitOverlap: waits({ radius: 1 }, (stage) => {
    stage.world.createAsc();
    aSecond(stage);
  }),
  waitTargetData() {
    let targeting: Targeting;
    const targeter = defineTargeter({ id: 'blind', start: (given) => void (targeting = given), produce() {} })();
    return { input: { targeter, confirmation: 'custom' }, finish: () => targeting.confirm([]) };
  },
};

/** The inputs of the tasks that have nothing to wait for in a world with no network. */
const immediate: Record<string, object> = { spawnActor: { actor: 'trap' }, waitNetSync: {}, waitServerConfirm: {} };

const tasks = Object.entries<any>(library).filter(([, value]) => typeof value === 'object' && 'transition' in value);

test.each(tasks)('%s follows the task lifecycle chart for every event in every state', (name, logic) => {
  const atOnce = name in immediate;
  const prepare = atOnce ? () => ({ input: immediate[name]! }) : waiting[name];
  if (!prepare) throw new Error(`Say in this file what ${name} waits for.`);
  const covered = walkTaskLifecycle({ logic, prepare, atOnce, attributes, audible: ['sendOutput'] });
  expect(covered).toEqual(atOnce ? { states: 2, steps: 20 } : { states: 3, steps: 30 });
});

test('every task that is listed here was found among the exports', () => {
  expect(tasks.map(([name]) => name)).toEqual(expect.arrayContaining(Object.keys(waiting)));
});
