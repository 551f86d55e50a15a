import { spawnChild, type AnyEventObject } from 'xstate';
import * as library from 'xstate-abilities';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  radius,
  setupAbility,
  type AbilityDefinition,
  type Asc,
  type World,
} from 'xstate-abilities';

export const vitals = defineAttributes({ health: 100, maxHealth: 100 });
export const stacks = defineEffect({ id: 'stacks', duration: 1000, stacking: { by: 'target' }, tags: ['Buff'] });
export const curse = defineEffect({ id: 'curse', tags: ['Curse'] });
export const ward = defineEffect({ id: 'ward', duration: 'infinite', immunities: [{ tags: ['Curse'] }] });
export const shout = defineAbility({
  id: 'shout',
  tags: ['Ability.Shout'],
  activate: (ability) => void ability.commit(),
});
export const wave = { id: 'wave', length: 1000, blendOut: 200 };

export interface TaskRow {
  /** Its exported name. */
  readonly id: keyof typeof library;
  /** Input with which it waits, in a world from `stage`. */
  readonly input: object;
  /** Makes it report. `asc` is the ASC that it watches. */
  provoke(asc: Asc): void;
  /** Input that is wrong, and the field at fault. */
  readonly wrong: readonly [change: object, field: string];
  /** `watches` takes `asc`, `follows` works in every tick, and `instant` finishes as it starts. */
  readonly kind?: 'watches' | 'follows' | 'instant';
  /** Whether it only holds something, and so never reports or finishes. */
  readonly holds?: true;
}

const row = (
  id: TaskRow['id'],
  input: object,
  provoke: TaskRow['provoke'],
  wrong: object,
  kind?: TaskRow['kind'],
  field = Object.keys(wrong)[0]!,
): TaskRow => ({ id, input, provoke, wrong: [wrong, field], kind });
const wait = (asc: Asc) => asc.world.tick(1000);
const hurt = (asc: Asc) => asc.setBaseAttribute('health', 10);
const mark = (asc: Asc) => asc.addTag('Marked');
const stack = (asc: Asc) =>
  void [asc.applyEffect(stacks), asc.applyEffect(stacks), asc.removeEffects({ effect: stacks })];
const cast = (asc: Asc) => void asc.tryActivateAbility(shout);
const confirm = (asc: Asc) => asc.confirmInput();
const approach = (asc: Asc) => (asc.world.spatial.move(asc, { x: 9, y: 0 }), wait(asc));
const low = { comparison: 'lessThan', value: 0.5 };

/** Every task but the two that wait only over a network. */
export const taskTable: readonly TaskRow[] = [
  row('waitDelay', { ms: 500 }, wait, { ms: -1 }),
  row('repeat', { count: 3, interval: 400 }, wait, { count: 1.5 }),
  row('waitInputPress', {}, (asc) => asc.pressInput('button'), { ifAlready: 1 }),
  row('waitInputRelease', {}, (asc) => asc.releaseInput('button'), { repeat: 'yes' }),
  row('waitConfirmCancel', {}, confirm, { repeat: 0 }),
  row('waitConfirm', {}, confirm, { ifAlready: true }),
  row('waitCancel', {}, (asc) => asc.cancelInput(), { name: 7 }),
  row('waitGameplayEvent', { tag: 'Hit' }, (asc) => void asc.sendGameplayEvent('Hit.Fire'), { tag: 'A..B' }, 'watches'),
  row('waitGameplayTagAdded', { tag: 'Marked' }, mark, { tag: undefined }, 'watches'),
  row('waitGameplayTagRemoved', { tag: 'Alive' }, (asc) => asc.removeTag('Alive'), { asc: {} }, 'watches'),
  row('waitGameplayTagCountChanged', { tag: 'Marked' }, mark, { tag: 3 }, 'watches'),
  row('waitGameplayTagQuery', { query: { all: ['Marked'] } }, mark, { query: {} }, 'watches'),
  row('waitAttributeChange', { attribute: 'health' }, hurt, { attribute: 'helth' }, 'watches'),
  row('waitAttributeChangeThreshold', { attribute: 'health', ...low, value: 50 }, hurt, { comparison: '<' }, 'watches'),
  row(
    'waitAttributeChangeRatioThreshold',
    { numerator: 'health', denominator: 'maxHealth', ...low },
    hurt,
    { denominator: 'max' },
    'watches',
  ),
  row('waitEffectApplied', {}, stack, { query: { tag: 'Buff' } }, 'watches'),
  row('waitEffectRemoved', { query: { tags: ['Buff'] } }, stack, { query: undefined }, 'watches'),
  row('waitEffectStackChange', { query: {} }, stack, { handle: -1 }, 'watches'),
  row('waitEffectBlockedByImmunity', {}, (asc) => void asc.applyEffect(curse), { query: 'Curse' }, 'watches'),
  row('waitAbilityActivate', { tags: ['Ability'] }, cast, { tags: 'Ability' }, 'watches'),
  row('waitAbilityCommit', { ability: shout }, cast, { ability: 'shout' }, 'watches'),
  row('waitAbilityEnd', { tags: { all: ['Ability.Shout'] } }, cast, { tags: [''] }, 'watches'),
  row('playMontageAndWait', { montage: wave }, wait, { section: 'bow' }),
  row('waitTargetData', { targeter: radius({ radius: 20 }), confirmation: 'userConfirmed' }, confirm, {
    confirmation: 'soon',
  }),
  row('spawnActor', { actor: 'crate' }, wait, { actor: '' }, 'instant'),
  row('waitOverlap', { radius: 2 }, approach, { radius: -2 }, 'follows'),
  { ...row('hold', { tags: ['Held'], effect: ward }, wait, { tags: 'Held' }), holds: true },
  { ...row('applyAura', { effect: ward, radius: 2 }, approach, { linger: -1 }, 'follows'), holds: true },
  row('moveToLocation', { to: { x: 1, y: 0 }, ms: 500 }, wait, { ms: NaN }, 'follows'),
];

/** An ability that runs a task, named `it`, until the event `leave`. It logs what the task sends, and its output as `done`. */
export function running(task: unknown, input: object, log: AnyEventObject[] = []): AbilityDefinition {
  const record = ({ event }: { event: AnyEventObject }) =>
    void log.push(event.type.startsWith('xstate.done') ? { type: 'done', output: event['output'] } : event);
  const invoke = { id: 'it', src: 'task', input };
  const machine = setupAbility({ actors: { task: task as never } }).createMachine({
    initial: 'waiting',
    on: { '*': { actions: record }, spawn: { actions: spawnChild('task' as never, { input } as never) } },
    states: { waiting: { invoke, on: { leave: 'left' } }, left: {} },
  } as never);
  return defineAbility({ id: 'tester', machine });
}

/** Gives an ASC what the rows expect it to have, besides `vitals`. */
export function equip(asc: Asc): Asc {
  asc.addTag('Alive');
  asc.applyEffect(ward);
  asc.giveAbility(shout);
  return asc;
}

export function populate(world: World): Asc[] {
  return ['hero', 'other'].map((id, index) =>
    equip(world.createAsc({ id, attributes: [vitals], avatar: { position: { x: index * 10, y: 0 } } })),
  );
}

/** A hero with that ability, which `start` activates, and another ASC. */
export function stage(task: unknown, input: object) {
  const log: AnyEventObject[] = [];
  const errors: string[] = [];
  const tester = running(task, input, log);
  const definitions = [vitals, stacks, curse, ward, shout, radius, tester];
  const world = createWorld({
    definitions,
    spatial: { spawn: (actor) => (actor === 'nothing' ? undefined : 'crate') },
    onError: (error) => errors.push((error as Error).message),
  });
  const [hero, other] = populate(world) as [Asc, Asc];
  hero.giveAbility(tester, { inputId: 'button' });
  const start = () => (hero.tryActivateAbility(tester), hero.getAbilityInstances(tester)[0]!);
  return { world, hero, other, tester, definitions, log, errors, start };
}

/** The world that a save of this one gives, by way of JSON. */
export function restored(world: World, definitions: readonly library.AnyDefinition[]): World {
  const avatars = (id: string) => structuredClone(world.getAsc(id)!.avatar);
  return library.restoreWorld(JSON.parse(JSON.stringify(world.save())), { definitions, avatars });
}

export const taskOf = ({ id }: TaskRow): unknown => library[id];
