import { describe, expect, test } from 'vitest';
import {
  defineAbility,
  getProjectiles,
  launchProjectile,
  redefine,
  redirectProjectile,
  removeProjectile,
  setupAbility,
  unitTarget,
  waitTargetData,
  type Ability,
  type Asc,
  type ProjectileConfig,
  type World,
} from 'xstate-abilities';
import type { AcceptOptions } from 'xstate-abilities/net';
import { createStage } from '../net/stage.js';
import { body, boltWith, deflect, deflecting, definitionsFor, east, vitals, watch } from './range.js';

/** The mage's client and the orc's, 100 ms from their server each way. */
function createMatch(
  config: Partial<ProjectileConfig> = {},
  orcSees: AcceptOptions['isRelevant'] = undefined,
  shots = 1,
) {
  const bolt = boltWith(config);
  const fire = (ability: Ability) => {
    for (let shot = 0; shot < shots; shot++)
      launchProjectile(ability, bolt, { to: bolt.homing ? ability.asc.world.getAsc('orc')! : east });
  };
  const shoot = defineAbility({ id: 'shoot', activationBlockedTags: ['State.Stunned'], activate: fire });
  const machine = setupAbility({}).createMachine({
    initial: 'windUp',
    states: {
      windUp: { after: { 300: 'done' } },
      done: { type: 'final', entry: ({ context }) => fire(context.ability) },
    },
  });
  const slow = defineAbility({ id: 'slow', machine });
  const led = defineAbility({ id: 'led', netExecution: 'serverInitiated', machine });
  const local = defineAbility({ id: 'local', netExecution: 'localOnly', activate: fire });
  const click = defineAbility({
    id: 'click',
    machine: setupAbility({ actors: { waitTargetData } }).createMachine({
      invoke: { src: 'waitTargetData', input: { targeter: unitTarget({ range: 11, filter: { relation: 'enemy' } }) } },
      on: {
        'target.valid': {
          actions: [({ context, event }) => launchProjectile(context.ability, bolt, { to: event.data }), 'end'],
        },
        'target.cancelled': { actions: 'cancel' },
      },
    }),
  });
  const abilities = [shoot, slow, led, local, click];
  const warnings: string[] = [];
  const stage = createStage([...definitionsFor(bolt), ...abilities], {
    onWarning: (warning) => warnings.push(warning),
  });
  const avatarOf = (id: string) => (id === 'mage' ? { ...body(0), aim: east } : body(10));
  const [mage, orc] = ['mage', 'orc'].map((id) =>
    stage.world.createAsc({ id, team: id, attributes: [vitals], avatar: avatarOf(id) }),
  ) as [Asc, Asc];
  for (const ability of abilities) mage.giveAbility(ability, { inputId: ability.id });
  const join = (id: string, accept: AcceptOptions = {}, world?: World) =>
    stage.join([id], { link: { latency: 100 }, connect: { avatarOf }, accept, world });
  const [player, victim] = [join('mage'), join('orc', orcSees && { isRelevant: orcSees })];
  stage.run(1000);
  /** What the caster's client shows after each step: each projectile's id and its x. */
  function film(ms: number) {
    return Array.from(
      { length: ms / 10 },
      () => (
        stage.run(10),
        getProjectiles(player.world).map(({ id, position }) => [id, Number(position.x.toFixed(6))])
      ),
    );
  }
  return {
    ...stage,
    mage,
    orc,
    player,
    victim,
    join,
    film,
    warnings,
    press: (id: string) => player.asc('mage').pressInput(id),
  };
}

const places = (world: World) => getProjectiles(world).map(({ position }) => position.x);

describe('the caster’s client', () => {
  test.each([
    ['shoot', 0],
    ['click', 0],
    ['slow', 300],
  ])('shows the bolt of "%s" at once, and neither doubles it nor makes it jump', (input, windUp) => {
    const { press, film, run, player, world } = createMatch();
    const log = watch(world);
    press(input);
    run(windUp);
    const [{ id }] = getProjectiles(player.world) as [{ id: number }] & unknown[];
    expect(film(590)).toEqual(Array.from({ length: 59 }, (_, step) => [[id, (step + 1) / 5]]));
    expect(player.asc('orc').getAttribute('health')).toBe(1000);
    run(200);
    expect([log.length, player.asc('orc').getAttribute('health'), places(player.world)]).toEqual([2, 900, []]);
  });

  test('pairs each of a volley with the server’s', () => {
    const { press, film } = createMatch({}, undefined, 3);
    press('shoot');
    expect(new Set(film(500).map((frame) => frame.map(([id]) => id).join()))).toEqual(
      new Set([expect.stringMatching(/^\d+,\d+,\d+$/)]),
    );
  });

  test('shows one bolt for a cast that the server started', () => {
    const { mage, film } = createMatch();
    mage.pressInput('led');
    expect(Math.max(...film(1500).map(({ length }) => length))).toBe(1);
  });

  test('bends its bolt to the server’s path without a jump', () => {
    const { press, run, world, mage, player } = createMatch();
    world.spatial.move(mage, { x: 0, y: 1 });
    press('shoot');
    let last = { x: 0, y: 0 };
    for (let time = 0; time < 590; time += 10) {
      run(10);
      const { position } = getProjectiles(player.world)[0]!;
      expect(Math.hypot(position.x - last.x, position.y - last.y)).toBeCloseTo(0.2, 6);
      last = position;
    }
    expect(last.y).toBeCloseTo(-0.19, 1);
  });

  test.each([
    ['a rejected cast', 'shoot', ({ mage }) => mage.addTag('State.Stunned')],
    ['a refused target', 'click', ({ orc }) => orc.setTeam('mage')],
    ['a bolt that ended as it was launched', 'shoot', ({ world, orc }) => world.spatial.move(orc, { x: 0.5, y: 0 })],
    ['a lost connection', 'shoot', ({ player }) => player.accepted.close()],
  ] as [string, string, (match: ReturnType<typeof createMatch>) => void][])(
    'takes its bolt back after %s',
    (_why, input, spoil) => {
      const match = createMatch();
      spoil(match);
      match.press(input);
      expect(places(match.player.world)).toEqual([0]);
      match.run(230);
      expect([places(match.player.world), places(match.world)]).toEqual([[], []]);
    },
  );

  test('gives up a bolt that the server’s copy never launches, after two round trips and a quarter of a second', () => {
    const { press, run, player, orc } = createMatch({ homing: true, speed: 1 });
    press('slow');
    run(350);
    orc.initAbilityActorInfo({ avatar: null });
    run(550);
    expect(places(player.world)).toHaveLength(1);
    run(100);
    expect(places(player.world)).toEqual([]);
  });

  test('leaves a bolt to the server while their definitions of it differ', () => {
    const { press, run, player, world } = createMatch();
    redefine(world, [boltWith({ speed: 2 })]);
    run(200);
    press('shoot');
    expect(places(player.world)).toEqual([]);
    run(600);
    expect(places(player.world)).toEqual([expect.closeTo(places(world)[0]!, 1)]);
  });

  test('takes its bolt back when the server has cancelled the wind-up', () => {
    const { press, run, mage, player } = createMatch({ range: 100 });
    press('slow');
    run(390);
    mage.cancelAbilities();
    expect(places(player.world)).toHaveLength(1);
    run(700);
    expect(places(player.world)).toEqual([]);
  });

  test('can neither launch by itself, nor remove or turn anything', () => {
    const { press, run, player, world } = createMatch();
    press('local');
    expect(places(player.world)).toEqual([]);
    press('shoot');
    run(300);
    const { id } = getProjectiles(player.world)[0]!;
    expect([removeProjectile(player.world, id), redirectProjectile(player.world, id, { to: east })]).toEqual([
      false,
      false,
    ]);
    expect([places(player.world).length, places(world).length]).toEqual([1, 1]);
  });

  test('has at most 1,024 in flight, on both sides', () => {
    const { press, run, player, world, warnings } = createMatch({}, undefined, 1030);
    press('shoot');
    run(300);
    expect([places(player.world).length, places(world).length]).toEqual([1024, 1024]);
    expect(warnings).toEqual(Array(2).fill(expect.stringContaining('which a client controls, has 1024 in flight')));
  });
});

describe('another client', () => {
  test.each([false, true])('sees a bolt where the server has it, with no message in between (homing: %s)', (homing) => {
    const { press, run, victim, world, orc } = createMatch({ homing, speed: 5, range: 20 });
    press('shoot');
    run(400);
    const { messages } = victim.down;
    for (let step = 1; step <= 50; step++) {
      for (const each of [orc, victim.asc('orc')]) each.world.spatial.move(each, { x: 10, y: step / 10 });
      run(10);
    }
    const [[seen], [real]] = [getProjectiles(victim.world), getProjectiles(world)];
    expect([seen!.id, seen!.source?.id, victim.down.messages]).toEqual([real!.id, 'mage', messages]);
    expect(Math.hypot(seen!.position.x - real!.position.x, seen!.position.y - real!.position.y)).toBeLessThan(0.11);
    expect(seen!.position.y > 0.3).toBe(homing);
  });

  test('sees a deflect, its new source and its end', () => {
    const { press, run, victim, player, orc } = createMatch();
    orc.giveAbility(deflect);
    orc.applyEffect(deflecting);
    press('shoot');
    run(750);
    for (const { world } of [victim, player])
      expect(getProjectiles(world)).toMatchObject([{ source: world.getAsc('orc')!, direction: { x: -1, y: 0 } }]);
    run(400);
    expect([places(victim.world), places(player.world), player.asc('mage').getAttribute('health')]).toEqual([
      [],
      [],
      900,
    ]);
  });

  test('that connects again is sent what is in flight', () => {
    const { press, run, victim, world, join } = createMatch({ speed: 2 });
    press('shoot');
    run(400);
    victim.connection.close();
    expect(places(victim.world)).toEqual([]);
    join('orc', {}, victim.world);
    run(400);
    expect(places(victim.world)).toEqual([expect.closeTo(places(world)[0]!, 1)]);
  });

  test('is sent nothing of a hidden caster’s bolt, until the caster is revealed', () => {
    let revealed = false;
    const { press, run, victim } = createMatch({ speed: 2 }, () => revealed);
    const { bytes } = victim.down;
    press('shoot');
    run(400);
    expect(victim.down.bytes).toBe(bytes);
    revealed = true;
    victim.accepted.updateRelevance();
    run(200);
    expect(getProjectiles(victim.world).map(({ source }) => source?.id)).toEqual(['mage']);
  });

  test.each([{ homing: true }, { replication: 'all' as const }])(
    'sees a hidden caster’s bolt with %j, but not whose it is',
    (config) => {
      const { press, run, victim } = createMatch({ speed: 2, ...config }, () => false);
      const sent: string[] = [];
      const send = victim.link.server.send.bind(victim.link.server);
      victim.link.server.send = (bytes) => (sent.push(new TextDecoder().decode(bytes)), send(bytes));
      press('shoot');
      run(400);
      expect(getProjectiles(victim.world).map(({ source }) => source)).toEqual([undefined]);
      expect([sent.join().includes('bolt'), sent.join().includes('mage')]).toEqual([true, false]);
    },
  );
});

test('a server warns of a projectile that its clients cannot know', () => {
  const { orc, run, victim, warnings } = createMatch();
  const secret = boltWith({ id: 'secret' });
  orc.giveAbilityAndActivateOnce(
    defineAbility({
      id: 'x',
      netExecution: 'serverOnly',
      activate: (ability) => void launchProjectile(ability, secret, { to: east }),
    }),
  );
  run(200);
  expect([places(victim.world), warnings]).toEqual([
    [],
    [expect.stringContaining('Projectile "secret" is not in the world\'s "definitions"')],
  ]);
});
