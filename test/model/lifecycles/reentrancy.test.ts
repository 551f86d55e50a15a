import { expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineEffect,
  setupAbility,
  waitConfirm,
  type AbilityDefinition,
  type Asc,
} from 'xstate-abilities';
import { createStage } from '../../net/stage.js';

/** Plays a server and a client whose every callback may give any command. Returns the errors that it did not cause. */
function play(seed: number): { errors: string[]; meddled: number } {
  const below = (limit: number) => (seed = (seed * 48271) % 0x7fffffff) % limit;
  const pick = <T>(list: readonly T[]): T => list[below(list.length)]!;
  const errors: string[] = [];
  const planted = new Error('planted');
  let [budget, meddled, reporting] = [0, 0, 0];
  let serving = true;
  function meddle(): void {
    if (budget <= 0 || below(3) > 0) return;
    budget--;
    meddled++;
    act();
  }
  function meddleOrThrow(): void {
    meddle();
    if (budget > 0 && !reporting && below(12) === 0) throw planted;
  }
  const hooks = { onGive: meddleOrThrow, onRemove: meddleOrThrow, onEnd: meddleOrThrow, logCancellation: true };
  const machine = setupAbility({ types: { events: {} as { type: 'poke' } }, actors: { waitConfirm } }).createMachine({
    entry: meddleOrThrow,
    exit: meddleOrThrow,
    invoke: { src: 'waitConfirm', onDone: { actions: meddleOrThrow } },
    on: { poke: { actions: meddleOrThrow } },
  });
  const abilities: AbilityDefinition[] = [
    defineAbility({ id: 'retriggered', ...hooks, machine, retrigger: true, activationOwnedTags: ['State.Busy'] }),
    defineAbility({ id: 'many', ...hooks, machine, instancing: 'perExecution' }),
    defineAbility({ id: 'serverFirst', ...hooks, machine, netExecution: 'serverInitiated' }),
    defineAbility({ id: 'instant', ...hooks, activate: meddleOrThrow }),
  ];
  const boon = defineEffect({
    id: 'boon',
    duration: 'infinite',
    ongoingRequirements: { ignore: ['State.Busy'] },
    grantedAbilities: [{ ability: abilities[1]!, removal: 'onEnd' }],
  });
  const { world, server, clients, join, run } = createStage([...abilities, boon], {
    step: 400,
    onWarning: meddle,
    onError(error) {
      if (error !== planted) errors.push(String(error));
      // An error that is caused in here is thrown to the caller, so none is planted.
      reporting++;
      meddle();
      reporting--;
    },
  });
  function listen(asc: Asc): Asc {
    for (const type of ['ability.activated', 'ability.ended', 'ability.failed', 'spec.changed', 'tag.changed'] as const)
      asc.on(type, meddle);
    return asc;
  }
  const rejoin = () =>
    join(['hero'], {
      world: clients[0]?.world,
      link: { latency: 0 },
      accept: { onClose: meddle },
      connect: { onClose: meddle, onAscAdded: (asc) => (listen(asc), meddle()), avatarOf: () => (meddle(), {}) },
    });
  const common: ((asc: Asc, ability: AbilityDefinition) => unknown)[] = [
    (asc, ability) => asc.tryActivateAbility(ability),
    (asc, ability) => asc.tryActivateAbility(ability),
    (asc, ability) => asc.tryActivateAbility(ability),
    (asc, ability) => asc.giveAbility(ability),
    (asc, ability) => asc.giveAbilityAndActivateOnce(ability),
    (asc, ability) => asc.cancelAbility(ability),
    (asc, ability) => asc.clearAbility(ability),
    (asc, ability) => asc.setRemoveAbilityOnEnd(ability),
    (asc, ability) => asc.getAbilityInstances(ability)[0]?.endLocally(),
    (asc) => asc.getAbilityInstances().forEach(({ actor }) => actor?.send({ type: 'poke' })),
    (asc) => asc.confirmInput(),
    (asc) => asc.applyEffect(boon),
    (asc) => asc.initAbilityActorInfo({ avatar: below(4) ? {} : null }),
  ];
  const rare: typeof common = [
    (asc) => asc.destroy(),
    (asc) => asc.clearAllAbilities(),
    () => clients[0]!.link.disconnect(),
    () => clients[0]!.connection.close(),
    () => clients[0]!.accepted.close(),
    () => serving && rejoin(),
  ];
  function act(): void {
    const asc = pick([world, clients[0]!.world]).getAsc('hero');
    if (asc) pick(below(12) ? common : rare)(asc, pick(abilities));
  }
  rejoin();
  for (let round = 0; round < 40; round++) {
    budget = 0;
    const hero = world.getAsc('hero') ?? listen(world.createAsc({ id: 'hero' }));
    for (const ability of abilities) if (!hero.getAbility(ability)) hero.giveAbility(ability);
    if (clients[0]!.connection.status === 'closed') rejoin();
    budget = 10;
    act();
    act();
    run(400);
  }
  budget = 10;
  serving = false;
  server.close();
  return { errors, meddled };
}

test('no event arrives in a state that does not list it, whatever callbacks do in mid-step', () => {
  for (let seed = 1; seed <= 60; seed++) {
    const { errors, meddled } = play(seed);
    expect(errors, `seed ${seed}`).toEqual([]);
    expect(meddled).toBeGreaterThan(10);
  }
});

test.each([
  [{}, 'ready'],
  [null, 'noAvatar'],
])('an inspector that sets the avatar to %j while it is shown the move leaves the ASC %s', (avatar, value) => {
  let meddle: (() => void) | undefined = () => ((meddle = undefined), asc.initAbilityActorInfo({ avatar }));
  const world = createWorld({
    inspect: (report) => report.type === '@xstate.event' && report.event.type === '@asc.avatarSet' && meddle?.(),
  });
  const asc = world.createAsc({ avatar: null });
  asc.initAbilityActorInfo({ avatar: {} });
  expect(asc.actor.getSnapshot().value).toBe(value);
});
