import { describe, expect, test } from 'vitest';
import {
  defineAbility,
  defineTargeter,
  radius,
  setupAbility,
  targetIds,
  waitTargetData,
  type Asc,
  type Targeter,
} from 'xstate-abilities';
import { createDuo } from './duo.js';

type Mode = 'instant' | 'userConfirmed' | 'custom' | 'customMulti';

function aim(confirmation: Mode, targeter: Targeter, produceOnServer?: boolean, warnings: string[] = []) {
  const heard = { client: [] as string[], authority: [] as string[] };
  const note = (text: (event: any) => string) => ({
    actions: ({ context, event }: any) => void heard[context.ability.asc.world.role as 'client'].push(text(event)),
  });
  const ability = defineAbility({
    id: 'aim',
    machine: setupAbility({ actors: { waitTargetData } }).createMachine({
      invoke: {
        src: 'waitTargetData',
        input: { targeter, confirmation, produceOnServer, name: 'aim' },
        onDone: note(() => 'done'),
      },
      on: { 'target.valid': note(({ data }) => targetIds(data).join()), 'target.cancelled': note(() => 'cancelled') },
    }),
  });
  const duo = createDuo([ability], { onWarning: (message) => warnings.push(message) });
  const confirm = (asc: Asc, endTask = false) =>
    confirmation === 'userConfirmed'
      ? asc.confirmInput()
      : asc.getAbilityInstances()[0]!.confirmTaskByInstanceName('aim', endTask);
  return { ...duo, ability, heard, confirm };
}

const bySide = defineTargeter<{ verdict: boolean | 'replace' }>({
  id: 'bySide',
  produce: ({ world, elapsed }) => [{ kind: 'actors', ids: [world.role === 'client' ? `mine${elapsed}` : 'theirs'] }],
  validate: ({ params }) => (params.verdict === 'replace' ? [{ kind: 'actors', ids: ['replaced'] }] : params.verdict),
});

describe.each(['instant', 'userConfirmed', 'custom', 'customMulti'] as const)('%s over the network', (mode) => {
  const after = mode === 'customMulti' ? [] : ['done'];
  const play = (targeter: Targeter, produceOnServer?: boolean) => {
    const scene = aim(mode, targeter, produceOnServer);
    scene.mine.tryActivateAbility(scene.ability);
    if (mode !== 'instant') scene.confirm(scene.mine);
    expect(scene.heard).toEqual({ client: ['mine0', ...after], authority: [] });
    scene.run(200);
    expect([scene.world.stats().tasks, scene.player.connection.openKeys]).toEqual([+(mode === 'customMulti'), 0]);
    return scene.heard.authority;
  };

  test("the server takes the client's data", () =>
    expect(play(bySide({ verdict: true }))).toEqual(['mine0', ...after]));
  test('refused data counts as target.cancelled', () =>
    expect(play(bySide({ verdict: false }))).toEqual(['cancelled']));
  test('the targeter may replace the data', () =>
    expect(play(bySide({ verdict: 'replace' }))).toEqual(['replaced', ...after]));
  test('with produceOnServer the server makes the data', () =>
    expect(play(bySide({ verdict: false }), true)).toEqual(['theirs', ...after]));
});

test("every customMulti result arrives in order, the last carries endTask, and the server's own confirm is ignored", () => {
  const { mine, hero, player, ability, heard, confirm, run } = aim('customMulti', bySide({ verdict: true }));
  mine.tryActivateAbility(ability);
  run(100);
  confirm(hero, true);
  player.link.stall(300);
  for (const endTask of [false, false, true]) {
    confirm(mine, endTask);
    run(10);
  }
  run(400);
  expect(heard.authority).toEqual(['mine100', 'mine110', 'mine120', 'done']);
});

test("a client's cancel is sent", () => {
  const { mine, ability, heard, run } = aim('userConfirmed', bySide({ verdict: true }));
  mine.tryActivateAbility(ability);
  mine.cancelInput();
  run(200);
  expect(heard).toEqual({ client: ['cancelled'], authority: ['cancelled'] });
});

test('a built-in targeter refuses a target that is out of range on the server', () => {
  const { mine, orc, ability, heard, run } = aim('instant', radius({ radius: 5 }));
  orc.initAbilityActorInfo({ avatar: { position: { x: 50, y: 0 } } });
  mine.tryActivateAbility(ability);
  run(200);
  expect(heard.client).toEqual(['orc', 'done']);
  expect(heard.authority).not.toContain('orc');
  expect(heard.authority).not.toEqual([]);
});

test('a targeter with no validate is trusted, with a warning', () => {
  const warnings: string[] = [];
  const { mine, ability, heard, run } = aim(
    'instant',
    defineTargeter({ id: 'naive', produce: () => [] })(),
    false,
    warnings,
  );
  mine.tryActivateAbility(ability);
  run(200);
  expect([heard.authority, warnings]).toEqual([['', 'done'], [expect.stringContaining('"naive" has no "validate"')]]);
});
