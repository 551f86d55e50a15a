import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { describeAbility, getProjectiles } from 'xstate-abilities';
import { home } from '../../examples/arena/game/arena.js';
import { createAutopilot } from '../../examples/arena/game/autopilot.js';
import { bodyOf } from '../../examples/arena/game/bodies.js';
import { createMatch } from '../../examples/arena/game/match.js';
import { readRuleFiles, readRules } from '../../examples/arena/game/read-rules.js';
import { onRefusal } from '../../examples/arena/game/refusals.js';
import { parseRules } from '../../examples/arena/game/rules.js';

const rules = readRules();
const still = { x: 0, y: 0 };

/** The first brute stands 4 m above the player, who aims at it. The bots neither walk nor attack unless asked to. */
function arena(latency: number, { rooted = true, rewind = true } = {}) {
  const match = createMatch(rules, { latency, rewind });
  const { server, client, player } = match;
  const [real, brute] = [server.getAsc('player')!, server.getAsc('brute-1')!];
  if (rooted)
    for (const bot of server.getAscs().slice(1)) {
      bot.setBaseAttribute('speed', 0);
      bot.blockAbilitiesWithTags(['Ability']);
    }
  bodyOf(player).aim = bodyOf(brute).position = { x: home.x, y: home.y - 4 };
  const play = (ms: number, heading = still) => {
    const step = ms >= 1000 && ms % 100 === 0 ? 100 : 10;
    for (let time = 0; time < ms; time += step) match.tick(step, heading);
  };
  while (client.now < latency + 200) match.tick(100, still);
  const cues: string[] = [];
  const refusals: string[] = [];
  client.onCue('GameplayCue', ({ tag, event }) => {
    if (event === 'executed' || event === 'active') cues.push(tag.replace('GameplayCue.', ''));
  });
  onRefusal(player, ({ message, undone }) => refusals.push(undone ? `Undone: ${message}` : message));
  const tap = (...inputs: string[]) => inputs.forEach((id) => (player.pressInput(id), player.releaseInput(id)));
  const seenHealth = (id = 'brute-1') => client.getAsc(id)!.getAttribute('health');
  const hurt = (amount: number) => real.applyEffect(rules.effects.damage!, { setByCaller: { amount } });
  const stun = (ms: number) => real.applyEffect(rules.effects.stun!, { setByCaller: { ms } });
  /** The shaman's drums run for as long as it lives. */
  const casts = () => server.stats().activeAbilities - 1;
  return { ...match, real, brute, cues, refusals, play, tap, seenHealth, hurt, stun, casts };
}

describe.each([0, 60, 300])('the arena at a latency of %i ms', (latency) => {
  const roundTrip = 2 * latency + 40;
  const flight = 120;

  it('shows a bolt at once and only once, and leaves its damage to the server', () => {
    const { tap, play, client, cues, seenHealth } = arena(latency);
    tap('Click');
    expect([getProjectiles(client).length, seenHealth()]).toEqual([1, 100]);
    for (let time = 0; time < roundTrip + flight; time += 10) {
      play(10);
      expect(getProjectiles(client).length).toBeLessThan(2);
    }
    expect([cues, seenHealth(), getProjectiles(client)]).toEqual([['Hit'], 88, []]);
  });

  it('aims a meteor until a click, which fires no bolt, and shows its crater as it lands', () => {
    const { tap, play, player, client, cues, refusals, seenHealth } = arena(latency);
    tap('Q');
    expect(player.getTargetPreviews()).toMatchObject([{ place: { x: 11, y: 9.5 }, valid: true }]);
    tap('Click');
    expect([player.getAttribute('mana'), getProjectiles(client)]).toEqual([70, []]);
    play(700);
    expect(cues.slice(0, 2)).toEqual(['Meteor', 'Crater']);
    play(roundTrip);
    expect([[...cues].sort(), seenHealth()]).toEqual([['Burning', 'Crater', 'Hit', 'Meteor'], 65]);
    play(2900);
    play(100);
    tap('Q');
    expect([seenHealth(), refusals]).toEqual([47, ['On cooldown']]);
  });

  it('stuns with frost when its key is let go', () => {
    const { play, player, client, seenHealth } = arena(latency);
    player.pressInput('E');
    play(1000);
    expect([seenHealth(), player.getTargetPreviews()]).toMatchObject([100, [{ targets: ['brute-1'] }]]);
    player.releaseInput('E');
    play(roundTrip);
    expect([seenHealth(), client.getAsc('brute-1')!.hasTag('State.Stunned')]).toEqual([85, true]);
  });

  it('strikes three times with a storm, for one payment', () => {
    const { tap, play, player, casts, cues, seenHealth } = arena(latency);
    tap('R', 'Click', 'Click', 'Click');
    expect([player.getAttribute('mana'), player.getTargetPreviews()]).toEqual([65, []]);
    play(roundTrip);
    expect([seenHealth(), casts()]).toEqual([25, 0]);
    expect(cues.filter((cue) => cue === 'Lightning')).toHaveLength(3);
  });

  it.each(['Q', 'E', 'R'])('charges nothing for an aim with %s that is given up', (key) => {
    const { tap, play, player, casts } = arena(latency);
    player.pressInput(key);
    tap('Escape');
    player.releaseInput(key);
    expect([player.getAttribute('mana'), player.getTargetPreviews()]).toEqual([100, []]);
    play(roundTrip);
    expect(casts()).toBe(0);
  });

  it('predicts a dash, which the server agrees with, and refuses a third', () => {
    const { tap, play, player, real, refusals } = arena(latency);
    tap('Space', 'Space', 'Space');
    play(100, { x: 1, y: 0 });
    expect(bodyOf(player).position.x).toBeCloseTo(13);
    expect([player.getCharges(rules.abilities.dash!).count, refusals]).toEqual([0, ['No charges left']]);
    play(100, { x: 1, y: 0 });
    const predicted = bodyOf(player).position;
    play(roundTrip + 100);
    expect([bodyOf(player).position, bodyOf(real).position]).toEqual([predicted, predicted]);
  });

  it('absorbs damage with a ward, which ends a stun and shatters at a second press', () => {
    const { tap, play, player, brute, hurt, stun, casts, seenHealth } = arena(latency);
    bodyOf(brute).position = { x: home.x, y: home.y - 2 };
    stun(5000);
    play(roundTrip + 100);
    tap('F');
    expect(player.hasTag('State.Stunned')).toBe(false);
    play(roundTrip);
    expect(hurt(30).absorbed).toEqual({ health: 30 });
    tap('F');
    play(roundTrip);
    expect([seenHealth('player'), seenHealth(), casts(), hurt(5).changes]).toEqual([100, 70, 0, { health: -5 }]);
  });

  it('ends a ward that is broken', () => {
    const { tap, play, player, hurt, casts, seenHealth } = arena(latency);
    tap('F');
    play(roundTrip);
    hurt(50);
    play(roundTrip);
    expect([seenHealth('player'), casts(), player.isActive(rules.abilities.ward!)]).toEqual([90, 0, false]);
  });

  it('scores a kill, and sends a larger and tougher wave after the last', () => {
    const { tap, play, player, server, client, brute, seenHealth } = arena(latency);
    brute.setBaseAttribute('health', 5);
    tap('Click');
    play(roundTrip + flight);
    expect([client.getAsc('brute-1')!.hasTag('State.Dead'), player.getAttribute('score')]).toEqual([true, 100]);
    for (const bot of server.getAscs().slice(2)) bot.applyEffect(rules.effects.dead!);
    play(2000);
    play(roundTrip);
    expect(client.getAscs().map(({ id }) => id)).toEqual(['player', 'brute-4', 'wisp-5', 'shaman-6', 'brute-7']);
    expect([player.getAttribute('wave'), Math.round(seenHealth('brute-4'))]).toEqual([2, 110]);
  });

  it('has bots that wait for the player to begin and then win, which starts a new game', () => {
    const { tap, play, tick, player, refusals, seenHealth } = arena(latency, { rooted: false });
    play(3000);
    expect(seenHealth('player')).toBe(100);
    play(100, { x: 1, y: 0 });
    for (let time = 0; time < 30_000 && !player.hasTag('State.Dead'); time += 100) tick(100, still);
    tap('Click');
    expect(refusals).toEqual(['You are down']);
    play(4100);
    expect([seenHealth('player'), player.getAttribute('wave'), bodyOf(player).position]).toEqual([100, 1, home]);
  });
});

describe('positions in the arena', () => {
  it("shows the player's walk at once, and gives it to the server after the latency", () => {
    const { play, player, real } = arena(200);
    play(100, { x: 1, y: 0 });
    expect([bodyOf(player).position.x, bodyOf(real).position.x]).toEqual([expect.closeTo(11.5), 11]);
    play(200);
    expect(bodyOf(real).position.x).toBeCloseTo(11.5);
  });

  it('puts back a player who walked before hearing of a stun', () => {
    const { play, player, stun } = arena(200);
    stun(2000);
    play(100, { x: 1, y: 0 });
    expect(bodyOf(player).position.x).toBeCloseTo(11.5);
    play(500);
    expect(bodyOf(player).position).toEqual(home);
  });

  it('draws others late by the latency and the view delay, between snapshots', () => {
    const { play, client, brute } = arena(200);
    for (let frame = 0; frame < 150; frame++) play(10);
    const behind = new Set<string>();
    for (let frame = 0; frame < 60; frame++) {
      bodyOf(brute).position = { x: bodyOf(brute).position.x + 0.05, y: 9.5 };
      play(10);
      if (frame > 40) behind.add((bodyOf(brute).position.x - bodyOf(client.getAsc('brute-1')!).position.x).toFixed(2));
    }
    // 300 ms at 5 m a second.
    expect([...behind]).toEqual(['1.50']);
  });

  it.each([
    [10, true],
    [0, false],
  ])('lands %i of 10 bolts at what the client draws, with rewind: %s', (landed, rewind) => {
    const { play, tap, server, client, player, brute } = arena(150, { rewind });
    brute.setBaseAttribute('maxHealth', 1000);
    // The brute circles the player, 3 m away and at 4 m a second.
    function circle(ms: number) {
      for (let time = 0; time < ms; time += 10) {
        const angle = (server.now / 1000) * (4 / 3);
        bodyOf(brute).position = { x: home.x + 3 * Math.cos(angle), y: home.y + 3 * Math.sin(angle) };
        play(10);
      }
    }
    circle(2000);
    for (const other of server.getAscs().slice(2)) other.destroy();
    for (let shot = 0; shot < 10; shot++) {
      bodyOf(player).aim = bodyOf(client.getAsc('brute-1')!).position;
      tap('Click');
      circle(300);
    }
    circle(500);
    expect((1000 - brute.getAttribute('health')) / 12).toBe(landed);
  });
});

describe("the arena's refusals", () => {
  it('says why a storm that is confirmed without the mana does nothing', () => {
    const { tap, play, real, refusals } = arena(60);
    real.setBaseAttribute('mana', 40);
    play(100);
    tap('R', 'F', 'Click');
    play(200);
    expect(refusals).toEqual(['Not enough mana']);
  });

  it('says why a storm that is confirmed just before a stun is undone', () => {
    const { tap, play, player, stun, refusals } = arena(300);
    tap('R');
    play(700);
    stun(2000);
    tap('Click');
    play(700);
    expect([new Set(refusals), player.getAttribute('mana')]).toEqual([new Set(['Undone: You are stunned']), 100]);
  });
});

describe("the arena's rule files", () => {
  const edited = (from: string, to: string) => {
    const files = readRuleFiles();
    return parseRules({ ...files, 'rules/player.yaml': files['rules/player.yaml']!.replace(from, to) });
  };

  it('reload into both worlds of a running match', () => {
    const { reload, tap, play, player, seenHealth } = arena(60);
    reload(edited('damage: 12', 'damage: 40'));
    play(200);
    tap('Click');
    play(400);
    expect([describeAbility(player, rules.abilities.bolt!).values.damage, seenHealth()]).toEqual([40, 60]);
  });

  it('define all that the scenario names', () => {
    const scenario = readFileSync('examples/arena/scenario.yaml', 'utf8');
    expect(() => parseRules({ ...readRuleFiles(), scenario })).not.toThrow();
    expect(() => parseRules({ scenario })).toThrow(/^scenario:\d+: .*"vitals"/);
  });

  it('are refused with the file and line of a mistake', () => {
    expect(() => edited('ability: bolt', 'ability: blot')).toThrow(/^rules\/player\.yaml:6: .*"blot"/);
    expect(() => edited('ability: bolt,', 'ability: bolt ],')).toThrow(/^rules\/player\.yaml:6: /);
    expect(() => edited('{ mana: 30 }', '{ mnaa: 30 }')).toThrow(/^rules\/player\.yaml:\d+: .*"mnaa"/);
    expect(() => edited('*helpless', '*hapless')).toThrow(/^rules\/player\.yaml:\d+: .*&hapless/);
  });
});

it('plays the same match for the same seed of the autopilot, with every ability', () => {
  function played(seed: number) {
    const { tick, player, server } = createMatch(rules, { latency: 60 });
    const steer = createAutopilot(player, seed);
    const used = new Set<string>();
    player.on('ability.committed', ({ ability }) => used.add(ability.id));
    while (server.now < 12_000) tick(100, steer());
    return { used: used.size, score: player.getAttribute('score'), save: server.save() };
  }
  const first = played(1);
  expect([first.used, first.score >= 450]).toEqual([6, true]);
  expect(played(1)).toEqual(first);
});
