import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { playDuel } from '../../examples/duel/play.js';

function play() {
  const lines: string[] = [];
  const world = playDuel((line) => lines.push(line));
  const about = (pattern: RegExp) =>
    lines.filter((line) => pattern.test(line)).map((line) => line.trim().replace(/ +/g, ' '));
  return { world, lines, about };
}

test('a fireball is paid for at the confirm, lands half a second later and burns', () => {
  expect(play().about(/mage +mana 100|by mage/)).toEqual([
    '0.30 s mage mana 100 -> 80',
    '0.80 s ranger health 100 -> 80 by mage',
    '1.30 s ranger health 80 -> 77 by mage',
    '1.80 s ranger health 77 -> 74 by mage',
    '2.30 s ranger health 74 -> 71 by mage',
  ]);
});

test('the charged shot fires on release, the nova at once, and two of three traps spring once each', () => {
  expect(play().about(/by ranger|lays/)).toEqual([
    '2.45 s mage health 100 -> 80 by ranger',
    '3.50 s mage health 80 -> 70 by ranger',
    '5.40 s ranger lays a trap at (2, 1)',
    '5.80 s ranger lays a trap at (2, -1)',
    '6.20 s ranger lays a trap at (4, 2)',
    '7.05 s mage health 70 -> 55 by ranger',
    '8.05 s mage health 55 -> 40 by ranger',
  ]);
});

test('the timeline shows a shared cooldown, an interruption by a stun, and each refusal with its reason', () => {
  expect(play().about(/refused|interrupted|gains State.Stunned/)).toEqual([
    '1.00 s mage nova is refused: cooldown (Ability.ActivateFail.Cooldown, Cooldown.Spell)',
    '3.50 s mage gains State.Stunned',
    '3.50 s mage fireball is interrupted',
    '4.00 s mage chargedShot is refused: tagsBlocked (Ability.ActivateFail.TagsBlocked, State.Stunned)',
  ]);
});

test('no task, timer, effect or tag is left at the end', () => {
  const { world, lines } = play();
  expect(world.stats()).toMatchObject({ activeAbilities: 0, tasks: 0, timers: 0, effects: 0 });
  expect(lines.slice(-3)).toEqual([
    'mage: health 40, mana 60, tags: none',
    'ranger: health 71, mana 45, tags: none',
    'Still running: 0 abilities, 0 tasks, 0 timers, 0 effects',
  ]);
});

test('the program prints that same timeline and exits', () => {
  const cwd = fileURLToPath(new URL('../..', import.meta.url));
  const output = execFileSync(process.execPath, ['--import', 'tsx', 'examples/duel/main.ts'], {
    cwd,
    encoding: 'utf8',
  });
  expect(output.trimEnd().split('\n').slice(2)).toEqual(play().lines);
});
