import { expect, test } from 'vitest';
import { createWorld, radius, waitTargetData, record, replay, restoreWorld, type World } from 'xstate-abilities';
import { connect, createMemoryLink, serve } from 'xstate-abilities/net';
import { definitions as duelDefinitions } from '../../examples/duel/abilities.js';
import { createFighters } from '../../examples/duel/fighters.js';
import { duration, frame, perform, script } from '../../examples/duel/script.js';
import { recipes } from '../../examples/recipes/index.js';
import { recipe as aura } from '../patch/property/aura-game.js';
import { recipe as projectile } from '../patch/property/projectile-game.js';
import { stage, taskOf, taskTable } from '../tasks/task-table.js';
import { createCampaign, fireball, makeMove, playOpening } from './campaign.js';
import { expectTwins, rollsOf, throughJson } from './twins.js';

/** The game's own objects, taken over from the world before. */
function objectsOf(world: World) {
  const sources = world
    .getAscs()
    .flatMap((asc) => asc.getAbilities().map(({ sourceObject }) => sourceObject as { id?: string }));
  return {
    avatars: (id: string) => world.getAsc(id)!.avatar,
    sourceObjects: (id: string) => sources.find((each) => each?.id === id),
  };
}

test.each([1, 2, 3])(
  'a campaign that is rebuilt from JSON before every move never differs from its twin (seed %i)',
  (seed) => {
    const [steady, twin] = [createCampaign(), createCampaign()];
    playOpening(steady.world);
    playOpening(twin.world);
    const steps = rollsOf(seed, 160).map((roll) => (world: World) => makeMove(world, roll));
    expect(expectTwins(steady.world, twin.world, () => twin.options, steps)).toBeGreaterThan(200);
  },
);

test.each([...recipes, aura, projectile])(
  'the recipe $name never differs from a twin that is rebuilt before every move, nor from its replay',
  ({ name, definitions, create, moves, demo }) => {
    const [steady, twin] = [createWorld({ definitions }), createWorld({ definitions })];
    const recorder = record(steady);
    create(steady);
    create(twin);
    const choices = [...moves.map((move) => move.name), 1000 / 60, 150, 700];
    const steps = [...demo, ...rollsOf(name, 80).map((roll) => choices[Math.floor(roll * choices.length)]!)].map(
      (step) => (world: World) =>
        typeof step === 'number' ? world.tick(step) : moves.find((move) => move.name === step)!.run(world),
    );
    expect(expectTwins(steady, twin, (before) => ({ definitions, ...objectsOf(before) }), steps)).toBeGreaterThan(10);
    const played = replay(throughJson(recorder.stop()), { definitions });
    played.seek(Infinity);
    expect([played.divergence, played.world.getAscs().map((asc) => asc.getAttributes())]).toEqual([
      undefined,
      steady.getAscs().map((asc) => asc.getAttributes()),
    ]);
  },
);

test('the duel never differs from a twin that is rebuilt before every frame', () => {
  const [steady, twin] = [1, 1].map((seed) => createWorld({ seed })) as [World, World];
  createFighters(steady);
  createFighters(twin);
  const steps = Array.from({ length: duration / frame }, (_, index) => (world: World) => {
    for (const move of script.filter(({ at }) => at === index * frame)) perform(world.getAsc(move.fighter)!, move);
    world.tick(frame);
  });
  expect(
    expectTwins(steady, twin, (before) => ({ definitions: duelDefinitions, ...objectsOf(before) }), steps),
  ).toBeGreaterThan(50);
});

test.each(taskTable.filter(({ kind }) => kind !== 'instant'))('$id reports the same after a save in mid-run', (row) => {
  const [steady, twin] = [stage(taskOf(row), row.input), stage(taskOf(row), row.input)];
  steady.start();
  twin.start();
  const steps = [
    (world: World) => world.tick(50),
    (world: World) => row.provoke(world.getAsc('hero')!),
    (world: World) => world.tick(2000),
  ];
  expectTwins(steady.world, twin.world, (before) => ({ definitions: twin.definitions, ...objectsOf(before) }), steps);
  // A task that holds something reports nothing: the twins' saves show what it holds.
  expect(steady.log.length > 0).toBe(!row.holds);
  expect(throughJson(twin.log)).toEqual(throughJson(steady.log));
});

test("a server's save of a client's cast comes back as a local one", () => {
  const { world: alone, options } = createCampaign();
  const world = restoreWorld(alone.save(), options);
  const client = createWorld({ role: 'client', definitions: options.definitions });
  const link = createMemoryLink({ latency: 0 });
  serve(world).accept(link.server, { controls: ['mage'] });
  connect(client, link.client);
  const settle = () => [1, 2, 3, 4, 5, 6].forEach(() => [world, link, client].forEach((each) => each.tick(20)));
  settle();
  client.getAsc('mage')!.tryActivateAbility(fireball);
  settle();
  const restored = restoreWorld(throughJson(world.save()), options);
  restored.getAsc('mage')!.confirmInput();
  restored.tick(500);
  expect([restored.getAsc('mage')!.getAttribute('mana'), restored.getAsc('knight')!.hasTag('State.Burning')]).toEqual([
    180,
    true,
  ]);
});

test('an instant aim that a server was awaiting from its client is taken by the restored world', () => {
  const { world, start, definitions, log } = stage(waitTargetData, {
    targeter: radius({ radius: 20 }),
    confirmation: 'custom',
  });
  start();
  const text = JSON.stringify(world.save()).replaceAll('"custom"', '"instant"').replace('"aiming"', '"awaitingClient"');
  restoreWorld(JSON.parse(text), { definitions, ...objectsOf(world) });
  expect(log[0]).toEqual({ type: 'target.valid', name: 'it', data: [{ kind: 'actors', ids: ['other'] }] });
});
