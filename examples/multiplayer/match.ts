// What the server and its clients have in common.
import { setTimeout as sleep } from 'node:timers/promises';
import type { World } from 'xstate-abilities';
import { fighterIds, type FighterId } from '../duel/fighters.js';
import { frame, perform, script } from '../duel/script.js';
import { describe, narrate } from '../duel/timeline.js';

/** What one side saw. */
export interface Account {
  readonly side: string;
  readonly timeline: readonly string[];
  readonly outcome: readonly string[];
}

/** Lets a world send and receive, with its clock stopped, until a condition holds. */
export async function waitFor(world: World, condition: () => boolean): Promise<void> {
  for (; !condition(); await sleep(10)) world.tick(0);
}

/** Plays one side's part of the script in real time, until `isOver`. The server has no fighter, and only moves the bodies. */
export async function play(world: World, own: FighterId | undefined, isOver: () => boolean): Promise<string[]> {
  const timeline: string[] = [];
  const note = narrate(world, (line) => timeline.push(line));
  const start = performance.now();
  for (let now = 0; !isOver(); now += frame) {
    for (const move of script.filter(({ at }) => at === now)) {
      if (move.fighter !== own && move.do !== 'walk') continue;
      const fighter = world.getAsc(move.fighter)!;
      note(fighter, describe(move));
      perform(fighter, move);
    }
    await sleep(Math.max(0, start + now + frame - performance.now()));
    world.tick(frame);
  }
  return timeline;
}

export function outcomeOf(world: World): string[] {
  return fighterIds.map((id) => {
    const fighter = world.getAsc(id)!;
    const { health, mana } = fighter.getAttributes();
    return `${id}: health ${health}, mana ${mana}, tags: ${fighter.getTags().names.join(', ') || 'none'}`;
  });
}

/** Prints every account, and returns the exit code: 1 if any outcome differs from the first. */
export function report(accounts: readonly Account[], print: (line: string) => void): number {
  for (const { side, timeline, outcome } of accounts)
    for (const line of [`What ${side} saw`, ...timeline, ...outcome, '']) print(line);
  const [first, ...others] = accounts;
  const dissenters = others.filter(({ outcome }) => outcome.join('\n') !== first!.outcome.join('\n'));
  for (const { side } of dissenters) print(`The outcome on ${side} differs from that on ${first!.side}.`);
  if (dissenters.length === 0) print('All sides agree.');
  return dissenters.length === 0 ? 0 : 1;
}
