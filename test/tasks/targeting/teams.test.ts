import { expect, test } from 'vitest';
import {
  createWorld,
  defineEffect,
  radius,
  record,
  replay,
  restoreWorld,
  targetIds,
  unitTarget,
  waitTargetData,
  type Targeter,
  type Team,
} from 'xstate-abilities';
import { createStage } from '../../net/stage.js';
import { actors, aim, at, location, runTask, serverTakes } from './arena.js';

function found(targeter: Targeter, teams: Record<string, Team | undefined>) {
  const bodies = { a: at(1), b: at(2), c: at(3) };
  const { world, me, heard } = runTask(waitTargetData, { targeter, confirmation: 'userConfirmed' }, { bodies });
  for (const [id, team] of Object.entries(teams)) world.getAsc(id)!.setTeam(team);
  me.confirmInput();
  return targetIds(heard[0]!['data'] as never);
}

test('a relation goes by team, and an ASC with no team is everyone else’s enemy', () => {
  const [allies, enemies] = (['ally', 'enemy'] as const).map((relation) =>
    radius({ radius: 5, filter: { relation, self: 'any' } }),
  ) as [Targeter, Targeter];
  const teams = { me: 0, a: 0, b: 1 };
  expect([found(allies, teams), found(enemies, teams)]).toEqual([
    ['me', 'a'],
    ['b', 'c'],
  ]);
  expect([found(allies, { b: 1 }), found(enemies, { b: 1 })]).toEqual([['me'], ['a', 'b', 'c']]);
});

test('a team is checked, and shows in the snapshot', () => {
  const world = createWorld();
  const asc = world.createAsc({ team: 'red' });
  expect(() => world.createAsc({ team: NaN })).toThrow('team must be a non-empty string or a finite number, not NaN');
  expect(() => asc.setTeam('')).toThrow('the team must be a non-empty string');
  expect([asc.team, asc.actor.getSnapshot().context.team]).toEqual(['red', 'red']);
  asc.actor.send({ type: 'setTeam' });
  expect([asc.team, asc.actor.getSnapshot().context.team]).toEqual([undefined, undefined]);
});

test('teams are saved and replayed', () => {
  const world = createWorld();
  world.createAsc({ id: 'a', team: 0 });
  const recorder = record(world);
  world.createAsc({ id: 'b', team: 'red' }).setTeam('blue');
  const played = replay(recorder.stop());
  played.seek(0);
  for (const each of [played.world, restoreWorld(world.save())])
    expect(each.getAscs().map(({ team }) => team)).toEqual([0, 'blue']);
});

test('a client follows the server’s teams, and cannot set one', () => {
  const { world, join, run } = createStage([]);
  const hero = world.createAsc({ id: 'hero', team: 'red' });
  const player = join(['hero']);
  run(200);
  const seen = [player.asc('hero').team];
  player.asc('hero').subscribe(() => seen.push(player.asc('hero').team));
  player.asc('hero').setTeam('cheats');
  for (const team of ['blue', undefined]) {
    hero.setTeam(team);
    run(200);
  }
  expect(seen).toEqual(['red', 'blue', undefined]);
});

const sized = { radius: 0.5 };
const bodies = (x: number, y = 0) => ({
  me: at(0, 0, { aim: { x, y } }),
  near: at(2, 0, sized),
  orc: at(6, 0, sized),
  far: at(9, 0, sized),
});
const click = unitTarget({ range: 6 });

test('unitTarget takes the body under the aim, whatever stands before it', () => {
  expect(aim(click, { bodies: bodies(6, 0.4) })).toEqual({
    data: [actors('orc')],
    preview: { place: { x: 6, y: 0.4 }, targets: ['orc'], valid: true },
  });
});

test('unitTarget has no valid target beside a body or out of range, and `assist` forgives a near miss', () => {
  expect([bodies(6, 0.6), bodies(9)].map((each) => aim(click, { bodies: each }).data)).toEqual([undefined, undefined]);
  expect(aim(unitTarget({ range: 6, assist: 0.2 }), { bodies: bodies(6, 0.6) }).data).toEqual([actors('orc')]);
});

test('stealth hides a body from unitTarget, and not from an area', () => {
  const stealth = defineEffect({ id: 'stealth', duration: 'infinite', grantedTags: ['State.Stealth'] });
  const pointAndClick = unitTarget({ range: 6, filter: { relation: 'enemy', ignore: ['State.Stealth'] } });
  const picks = [pointAndClick, radius({ radius: 6, filter: { relation: 'enemy' } })].map((targeter) => {
    const { world, me } = runTask(waitTargetData, { targeter, confirmation: 'userConfirmed' }, { bodies: bodies(6) });
    const before = me.getTargetPreviews()[0]!.targets;
    world.getAsc('orc')!.applyEffect(stealth);
    return [before.includes('orc'), me.getTargetPreviews()[0]!.targets.includes('orc')];
  });
  expect(picks).toEqual([
    [true, false],
    [true, true],
  ]);
});

test.each([
  ['one body in range', [actors('orc')], true],
  ['a body out of range', [actors('far')], false],
  ['two bodies', [actors('near', 'orc')], false],
  ['one body twice', [actors('orc', 'orc')], false],
  ['no body', [actors()], false],
  ['no entry', [], false],
  ['the caster', [actors('me')], false],
  ['an id that names nothing', [actors('ghost')], false],
  ['a second entry', [actors('orc'), location(1)], false],
  ['a further field', [{ ...actors('orc'), id: 'far' }], false],
])('for unitTarget, a server is sent %s', (_what, data, taken) => {
  expect(serverTakes(click, data, { bodies: bodies(0) })).toBe(taken);
});
