import { describe, expect, it } from 'vitest';
import { bodyOf } from '../../examples/arena/rules/bodies.js';
import { createMatch, loadout } from '../../examples/arena/rules/match.js';

/** The player stands four metres below the first brute and aims at it. The bots cannot walk unless asked to. */
function arena(latency: number, { rooted = true } = {}) {
  const match = createMatch();
  const { server, client, player } = match;
  match.link.configure({ latency });
  const brute = server.getAsc('brute-1')!;
  if (rooted)
    for (const bot of server.getAscs().slice(1)) {
      bot.setBaseAttribute('speed', 0);
      bot.blockAbilitiesWithTags(['Ability']);
    }
  bodyOf(player).position = { x: 7.5, y: 8.5 };
  bodyOf(player).aim = bodyOf(brute).position;
  const cues: string[] = [];
  const refusals: unknown[] = [];
  client.onCue('GameplayCue', ({ tag, event }) => {
    if (event === 'executed' || event === 'active') cues.push(tag.replace('GameplayCue.', ''));
  });
  player.on('ability.failed', ({ message }) => refusals.push(message));
  const play = (ms: number, heading = { x: 0, y: 0 }) => {
    for (let time = 0; time < ms; time += 10) match.tick(10, heading);
  };
  const tap = (...inputs: string[]) => inputs.forEach((id) => (player.pressInput(id), player.releaseInput(id)));
  const seenHealth = (id = 'brute-1') => client.getAsc(id)!.getAttribute('health');
  play(10);
  return { ...match, brute, cues, refusals, play, tap, seenHealth };
}

describe.each([0, 60, 300])('the arena at a latency of %i ms', (latency) => {
  const roundTrip = 2 * latency + 40;

  it('shows a bolt at once and only once, and leaves its damage to the server', () => {
    const { tap, play, cues, seenHealth } = arena(latency);
    tap('Click');
    expect([cues, seenHealth()]).toEqual([['Bolt'], 100]);
    play(roundTrip);
    expect([cues, seenHealth()]).toEqual([['Bolt', 'Hit'], 88]);
  });

  it('aims a meteor until a click, which fires no bolt', () => {
    const { tap, play, player, cues, refusals, seenHealth } = arena(latency);
    tap('Q');
    expect(player.getTargetPreviews()).toMatchObject([{ targets: ['brute-1'], valid: true }]);
    tap('Click');
    expect(player.getAttribute('mana')).toBe(70);
    play(roundTrip + 700);
    expect([[...cues].sort(), seenHealth()]).toEqual([['Blast', 'Burning', 'Hit', 'Meteor'], 65]);
    play(3000);
    tap('Q');
    expect([seenHealth(), refusals]).toEqual([47, ['On cooldown']]);
  });

  it('stuns with frost when its key is let go', () => {
    const { play, player, client, seenHealth } = arena(latency);
    player.pressInput('E');
    play(1000);
    expect(seenHealth()).toBe(100);
    player.releaseInput('E');
    play(roundTrip);
    expect([seenHealth(), client.getAsc('brute-1')!.hasTag('State.Stunned')]).toEqual([85, true]);
  });

  it('strikes three times with a storm, for one payment', () => {
    const { tap, play, player, server, cues, seenHealth } = arena(latency);
    tap('R', 'Click', 'Click', 'Click');
    expect([player.getAttribute('mana'), player.getTargetPreviews()]).toEqual([65, []]);
    play(roundTrip);
    expect([seenHealth(), server.stats().activeAbilities]).toEqual([25, 0]);
    expect(cues.filter((cue) => cue === 'Lightning')).toHaveLength(3);
  });

  it.each(['Q', 'E', 'R'])('charges nothing for an aim with %s that is given up', (key) => {
    const { tap, play, player, server } = arena(latency);
    player.pressInput(key);
    tap('Escape');
    player.releaseInput(key);
    expect([player.getAttribute('mana'), player.getTargetPreviews()]).toEqual([100, []]);
    play(roundTrip);
    expect(server.stats().activeAbilities).toBe(0);
  });

  it('predicts a dash, and refuses a third', () => {
    const { tap, play, player, refusals } = arena(latency);
    tap('Space', 'Space', 'Space');
    play(100, { x: 1, y: 0 });
    expect(bodyOf(player).position.x).toBeCloseTo(8.6);
    expect([player.getCharges(loadout.Space).count, refusals]).toEqual([0, ['No charges left']]);
  });

  it('scores a kill, and brings the bot back', () => {
    const { tap, play, player, client, brute, seenHealth } = arena(latency);
    brute.setBaseAttribute('health', 5);
    tap('Click');
    play(roundTrip);
    expect([client.getAsc('brute-1')!.hasTag('State.Dead'), player.getAttribute('kills')]).toEqual([true, 1]);
    play(3000);
    expect([client.getAsc('brute-1')!.hasTag('State.Dead'), seenHealth()]).toEqual([false, 100]);
  });

  it('has bots that wait for the player to begin, cannot hurt a ward, and then win', () => {
    const { tap, play, player, refusals, seenHealth } = arena(latency, { rooted: false });
    play(5000);
    expect(seenHealth('player')).toBe(100);
    tap('F', 'Click');
    play(3000);
    expect(seenHealth('player')).toBe(100);
    for (let time = 0; time < 30_000 && !player.hasTag('State.Dead'); time += 100) play(100);
    tap('Click');
    expect(refusals).toEqual(['You are down']);
    play(3000);
    expect([seenHealth('player'), bodyOf(player).position]).toEqual([100, bodyOf(player).home]);
  });
});
