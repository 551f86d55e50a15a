import { describe, expect, test } from 'vitest';
import { defineAbility, setupAbility } from 'xstate-abilities';
import { createDuo, storyOf } from './duo.js';

const executions = ['localPredicted', 'localOnly', 'serverInitiated', 'serverOnly'] as const;
const securities = ['clientOrServer', 'serverOnlyExecution', 'serverOnlyTermination', 'serverOnly'] as const;
const runsOn = {
  localPredicted: [true, true],
  localOnly: [true, false],
  serverInitiated: [true, true],
  serverOnly: [false, true],
};

describe.each(executions.flatMap((netExecution) => securities.map((netSecurity) => ({ netExecution, netSecurity }))))(
  '$netExecution with $netSecurity',
  (policies) => {
    const stance = defineAbility({ id: 'stance', activationOwnedTags: ['State.Stance'], ...policies });
    const { netExecution, netSecurity } = policies;
    const local = netExecution.startsWith('local');
    const mayStart = netSecurity === 'clientOrServer' || netSecurity === 'serverOnlyTermination';
    const mayEnd = netSecurity === 'clientOrServer' || netSecurity === 'serverOnlyExecution';

    test('asked for on the client, it runs where its policy says, or is refused', () => {
      const { mine, hero, run } = createDuo([stance]);
      const refused = { ok: false, reason: 'network', tags: ['Ability.ActivateFail.Networking'] };
      expect(mine.tryActivateAbility(stance)).toEqual(
        !mayStart ? refused : local ? { ok: true } : { ok: true, remote: true },
      );
      expect(mine.isActive(stance)).toBe(mayStart && local);
      run(300);
      expect([mine.isActive(stance), hero.isActive(stance)]).toEqual(mayStart ? runsOn[netExecution] : [false, false]);
      expect(mine.getTagCount('State.Stance')).toBe(+mayStart);
    });

    test('asked for on a dedicated server, it runs where its policy says, and a client ends it only if it may', () => {
      const { mine, hero, theirs, run } = createDuo([stance]);
      const forwards = netExecution === 'localOnly' || (netExecution === 'localPredicted' && mayStart);
      expect(hero.canActivateAbility(stance, { allowRemoteActivation: false })).toBe(!forwards);
      expect(hero.tryActivateAbility(stance)).toEqual(forwards ? { ok: true, remote: true } : { ok: true });
      run(400);
      expect([mine.isActive(stance), hero.isActive(stance), theirs.isActive(stance)]).toEqual([
        ...runsOn[netExecution],
        false,
      ]);
      expect(theirs.hasTag('State.Stance')).toBe(netExecution !== 'localOnly');
      mine.cancelAbility(stance);
      run(300);
      expect(hero.isActive(stance)).toBe(netExecution === 'serverOnly' || (netExecution !== 'localOnly' && !mayEnd));
      hero.cancelAbility(stance);
      run(300);
      expect([mine.isActive(stance), mine.hasTag('State.Stance'), theirs.hasTag('State.Stance')]).toEqual([
        false,
        false,
        false,
      ]);
    });

    test("on a listen host, the host's own ASC runs and ends it at once, and clients only watch", () => {
      const { orc, player, run } = createDuo([stance]);
      orc.giveAbility(stance);
      expect(orc.tryActivateAbility(stance)).toEqual({ ok: true });
      run(100);
      expect(player.asc('orc').getTagCount('State.Stance')).toBe(1);
      expect(player.asc('orc').tryActivateAbility(stance).ok).toBe(false);
      orc.cancelAbility(stance);
      expect(orc.isActive(stance)).toBe(false);
    });

    test('the server holds to the security policy, whatever the client runs', () => {
      const { mine, hero, player, run } = createDuo([stance]);
      const [{ handle }] = mine.getAbilities();
      player.link.client.send(new Uint8Array([0x91, 0x96, 1, 1, 0, 0xa4, ...Buffer.from('hero'), handle, 0xc2]));
      run(70);
      const started = mayStart && netExecution !== 'localOnly';
      expect(hero.isActive(stance)).toBe(started);
      player.link.client.send(new Uint8Array([0x91, 0x94, 3, 1, 0xc3, 0]));
      run(70);
      expect(hero.isActive(stance)).toBe(started && !(mayEnd && netExecution === 'localPredicted'));
      expect(player.accepted.status).toBe('connected');
    });
  },
);

test('an ability with triggers is started by the server alone, unless it chooses a local policy', () => {
  const passive = defineAbility({ id: 'passive', triggers: [{ tag: 'Event.Hit' }] });
  const reflex = defineAbility({ id: 'reflex', triggers: [{ tag: 'Event.Hit' }], netExecution: 'localPredicted' });
  const { mine, hero, run } = createDuo([passive, reflex]);
  expect(mine.tryActivateAbility(passive).reason).toBe('network');
  expect(
    mine.sendGameplayEvent('Event.Hit.Fire', {
      instigator: 'orc',
      instigatorTags: ['Forged'],
      magnitude: 3,
      data: { n: 1 },
    }),
  ).toBe(1);
  run(200);
  expect([hero.isActive(passive), hero.isActive(reflex)]).toEqual([false, true]);
  expect(hero.getAbilityInstances(reflex)[0]!.event).toEqual({
    tag: 'Event.Hit.Fire',
    instigator: hero.world.getAsc('orc'),
    instigatorTags: [],
    magnitude: 3,
    data: { n: 1 },
  });
  expect(hero.sendGameplayEvent('Event.Hit', { magnitude: 4 })).toBe(1);
  run(200);
  expect(mine.getAbilityInstances(passive)[0].event?.magnitude).toBe(4);
});

test('a client cannot send a payload for an ability that has no such trigger', () => {
  const plain = defineAbility({ id: 'plain' });
  const { mine, hero, run } = createDuo([plain]);
  const story = storyOf(mine);
  mine.tryActivateAbility(plain, { payload: { tag: 'Event.Hit', magnitude: 9000 } });
  run(200);
  expect(story).toEqual(['plain activated', 'plain cancelled', 'plain failed: network']);
  expect(hero.isActive(plain)).toBe(false);
});

test('onSpawn fires once, on the side that its policy names', () => {
  const local = defineAbility({ id: 'local', activationPolicy: 'onSpawn', instancing: 'perExecution' });
  const remote = defineAbility({
    id: 'remote',
    activationPolicy: 'onSpawn',
    instancing: 'perExecution',
    netExecution: 'serverOnly',
  });
  const { mine, hero, player, join, run } = createDuo([local, remote]);
  const running = () => [mine, hero].map((asc) => asc.getAbilityInstances().map(({ spec }) => spec.ability.id));
  expect(running()).toEqual([['local'], ['remote', 'local']]);
  player.link.disconnect();
  join(['hero'], { world: player.world });
  run(500);
  expect(running()).toEqual([['local'], ['remote', 'local']]);
});

test("a body that finishes first on the client does not cut short the server's, but an explicit end does", () => {
  const wait = ({ context }: any) => (context.ability.asc.world.role === 'client' ? 100 : 600);
  const make = (id: string, last: object) =>
    defineAbility({
      id,
      machine: setupAbility({ delays: { wait } }).createMachine({
        initial: 'a',
        states: { a: { after: { wait: 'b' } }, b: last },
      }),
    });
  const [quiet, loud] = [make('quiet', { type: 'final' }), make('loud', { entry: 'end' })];
  const { mine, hero, run } = createDuo([quiet, loud]);
  mine.tryActivateAbility(quiet);
  mine.tryActivateAbility(loud);
  run(400);
  expect([hero.isActive(quiet), hero.isActive(loud)]).toEqual([true, false]);
});

test('a client cannot end or cancel what the server holds uncancellable', () => {
  const stance = defineAbility({ id: 'stance', activationOwnedTags: ['State.Stance'] });
  const { mine, hero, run } = createDuo([stance]);
  mine.tryActivateAbility(stance);
  run(200);
  hero.getAbilityInstances(stance)[0]!.setCanBeCancelled(false);
  mine.endAbility(stance);
  run(1500);
  expect([hero.isActive(stance), mine.hasTag('State.Stance')]).toEqual([true, true]);
});

test('a client cannot grant abilities, apply effects or set attributes', () => {
  const stance = defineAbility({ id: 'stance', cost: { mana: 5 } });
  const { mine } = createDuo([stance]);
  expect(mine.giveAbility(stance)).toBe(0);
  mine.clearAllAbilities();
  mine.setBaseAttribute('mana', 999);
  expect(mine.applyEffect((stance as any).cost)).toEqual({ ok: false, reason: 'network' });
  expect([mine.getAbilities().length, mine.getAttribute('mana')]).toEqual([1, 100]);
});
