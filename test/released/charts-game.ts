// What a chart can hold: children, timers, history, parallel states, kept context and every kind of reference.
import { assign, cancel, raise, sendParent, sendTo, setup, spawnChild } from 'xstate';
import {
  defineAbility,
  defineEffect,
  defineTask,
  radius,
  setupAbility,
  waitDelay,
  waitGameplayEvent,
  type Task,
} from 'xstate-abilities';
import { cast, report, vitals, type Game } from './game.js';

const sting = defineEffect({ id: 'sting', modifiers: [{ attribute: 'health', op: 'add', magnitude: -7 }] });
const say =
  (text: string) =>
  ({ context }: any) =>
    report(context.ability, text);

type Tally = Task<{ ms: number }, number, { lost: number }>;
const listen = (task: Tally): void =>
  task.on(task.asc, 'attribute.changed', ({ from, to }) => void (task.state.lost += from - to));
const tally = defineTask<{ ms: number }, number, { lost: number }>({
  id: 'tally',
  start(task) {
    task.state = { lost: 0 };
    task.setTimer(task.input.ms, 'end');
    task.setTimer(task.input.ms / 2, 'half');
    listen(task);
  },
  resume: listen,
  timer: (task, name) =>
    name === 'end' ? task.finish(task.state.lost) : report(task.ability, `half ${task.state.lost}`),
  cancel: (task) => report(task.ability, `${task.name} is cancelled`),
});

const fuse = setup({ actors: { waitDelay } }).createMachine({
  id: 'fuse',
  context: { pokes: 0 },
  initial: 'lit',
  on: { poke: { actions: assign({ pokes: ({ context }) => context.pokes + 1 }) } },
  states: {
    lit: {
      entry: sendParent({ type: 'hiss' }, { delay: 450 }),
      invoke: { id: 'burn', src: 'waitDelay', input: { ms: 600 }, onDone: 'sparking' },
      after: { 400: { actions: sendParent({ type: 'hiss' }) } },
    },
    sparking: { after: { 300: 'spent' } },
    spent: { type: 'final' },
  },
  output: ({ context }) => context.pokes,
});

const ritual = defineAbility({
  id: 'ritual',
  machine: setupAbility({
    types: { events: {} as { type: 'pause' | 'resume' | 'next' | 'hiss' | 'chime' | 'never' | 'hush' } },
    actors: { fuse, tally, waitDelay },
  }).createMachine({
    id: 'ritual',
    type: 'parallel',
    entry: [raise({ type: 'chime' }, { delay: 500 }), raise({ type: 'never' }, { delay: 800, id: 'doom' })],
    on: {
      chime: { actions: say('chime') },
      hiss: { actions: say('hiss') },
      never: { actions: say('this was called off') },
      hush: { actions: cancel('doom') },
    },
    states: {
      chant: {
        initial: 'singing',
        states: {
          singing: {
            initial: 'first',
            on: { pause: 'paused' },
            states: {
              first: { on: { next: 'second' } },
              second: { initial: 'low', states: { low: { on: { next: 'high' } }, high: {} } },
              shallow: { type: 'history' },
              deep: { type: 'history', history: 'deep' },
            },
            after: { 700: 'done' },
          },
          paused: { on: { resume: 'singing.deep' } },
          done: { type: 'final' },
        },
      },
      bomb: {
        initial: 'armed',
        states: {
          armed: {
            invoke: {
              id: 'fuse',
              src: 'fuse',
              systemId: 'theFuse',
              onSnapshot: { actions: () => {} },
              onDone: {
                target: 'done',
                actions: ({ context, event }) => report(context.ability, `pokes ${event.output}`),
              },
            },
            initial: 'fresh',
            states: {
              fresh: { after: { 100: { target: 'poked', actions: sendTo('fuse', { type: 'poke' }, { delay: 400 }) } } },
              poked: { after: { 550: { actions: sendTo(({ system }) => system.get('theFuse'), { type: 'poke' }) } } },
            },
          },
          done: { type: 'final' },
        },
      },
      count: {
        initial: 'counting',
        states: {
          counting: {
            invoke: {
              src: 'tally',
              input: { ms: 1000 },
              onDone: {
                target: 'done',
                actions: ({ context, event }) => report(context.ability, `lost ${event.output}`),
              },
            },
          },
          done: { type: 'final' },
        },
      },
    },
  }),
});

const juggle = defineAbility({
  id: 'juggle',
  machine: setupAbility({ actors: { tally } }).createMachine({
    id: 'juggle',
    entry: [
      spawnChild('tally', { id: 'dropped', input: { ms: 900 } }),
      spawnChild('tally', { id: 'caught', input: { ms: 900 } }),
      spawnChild('tally', { input: { ms: 800 } }),
      spawnChild(waitDelay, { id: 'unlisted', input: { ms: 1100 } }) as never,
    ],
    on: { 'xstate.done.actor.unlisted': { actions: 'end' } } as never,
  }),
});

const combo = defineAbility({
  id: 'combo',
  keepContext: true,
  machine: setupAbility({ context: () => ({ casts: 0 }) }).createMachine({
    id: 'combo',
    entry: [
      assign({ casts: ({ context }) => context.casts + 1 }),
      ({ context }) => report(context.ability, `cast ${context.casts}`),
    ],
    initial: 'ready',
    states: {
      ready: { always: 'striking.last' },
      striking: {
        initial: 'left',
        states: { left: { after: { 50: 'right' } }, right: {}, last: { type: 'history' } },
        after: { 100: 'done' },
      },
      done: { type: 'final' },
    },
  }),
});

const hoard = defineAbility({
  id: 'hoard',
  machine: setupAbility({
    context: () => ({ held: {} as any, brief: undefined as any, long: undefined as any }),
    types: { events: {} as { type: 'keep'; things: object } },
    actors: { waitDelay, waitGameplayEvent, fuse },
  }).createMachine({
    id: 'hoard',
    entry: assign({
      brief: ({ spawn }) => spawn('waitGameplayEvent', { id: 'brief', input: { tag: 'Event.Brief' } }),
      long: ({ spawn }) => spawn('waitDelay', { id: 'long', input: { ms: 9000 } }),
    }),
    on: { keep: { actions: assign({ held: ({ event }) => event.things }) } },
    initial: 'holding',
    states: {
      holding: { after: { 1200: 'done' } },
      done: {
        type: 'final',
        entry: ({ context: { ability, held, brief, long } }) => {
          const { asc } = ability;
          const facts = [
            held.world === asc.world,
            held.friend === asc.world.getAsc('friend'),
            [held.ghost.destroyed, held.ghost.getAttribute('health'), held.ghost.hasTag('State.Dead')],
            [held.running.spec.ability.id, held.ended.isActive],
            [held.ascActor === asc.actor, held.instance === ability.actor],
            [held.avatar === asc.avatar, held.owner === asc.owner, held.wand === ability.spec.sourceObject],
            [held.targeter.targeter, held.targeter.params.radius],
            [held.ability === combo, held.attributes === vitals],
            [held.price.$, held.price.amount, held.plain],
            [brief.getSnapshot().status, brief.getSnapshot().output.magnitude, long.getSnapshot().status],
          ];
          report(ability, JSON.stringify(facts));
          ability.applyEffectToTarget(held.effect, held.friend);
        },
      },
    },
  }),
});

export const chartsGame: Game = {
  name: 'charts',
  definitions: [vitals, sting, ritual, juggle, combo, hoard],
  props: () => ({
    avatars: { witch: { position: { x: 1, y: 2 } } },
    owners: { witch: { player: 1 } },
    sourceObjects: { wand: { id: 'wand' } },
  }),
  opening({ world, avatars, owners, sourceObjects }) {
    const [avatar, owner, wand] = [avatars['witch'], owners['witch'], sourceObjects['wand']];
    const witch = world.createAsc({ id: 'witch', attributes: [vitals], avatar, owner });
    const friend = world.createAsc({ id: 'friend', attributes: [vitals] });
    const ghost = world.createAsc({ id: 'ghost', attributes: [vitals] });
    for (const each of [ritual, juggle, combo]) cast(witch, each);
    cast(witch, hoard, { sourceObject: wand });
    const [running, juggling, ended, hoarding] = witch.getAbilityInstances();
    const things = {
      ...{ world, friend, ghost, running, ended, avatar, owner, wand },
      ...{ ascActor: witch.actor, instance: hoarding!.actor, targeter: radius({ radius: 4 }) },
      ...{ effect: sting, ability: combo, attributes: vitals },
      ...{ price: { $: 'gold', amount: 3 }, plain: [null, true, -1.5, 'é', { nested: [] }] },
    };
    hoarding!.actor!.send({ type: 'keep', things });
    for (const type of ['next', 'next', 'pause']) running!.actor!.send({ type });
    witch.sendGameplayEvent('Event.Brief', { magnitude: 8 });
    witch.applyEffect(sting);
    ghost.applyEffect(sting);
    ghost.addTag('State.Dead');
    ghost.destroy();
    world.tick(300);
    juggling!.cancelTaskByInstanceName('dropped');
    juggling!.endTaskByInstanceName('caught');
  },
  steps: {
    'an empty tick': ({ world }) => world.tick(0),
    'taking up the chant': ({ asc }) => {
      for (const type of ['resume', 'hush']) asc('witch').getAbilityInstances(ritual)[0]!.actor!.send({ type });
    },
    'a second combo': ({ asc }) => asc('witch').tryActivateAbility(combo).ok,
    'a sting': ({ asc }) => asc('witch').applyEffect(sting).ok,
    'the first timers': ({ world }) => world.tick(350),
    'the other timers': ({ world }) => world.tick(700),
  },
};
