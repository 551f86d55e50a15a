import type { Asc, Vector, World } from 'xstate-abilities';
import type { Move } from './script.js';

/** Adds one line about a fighter, at the world's present time. */
export type Note = (fighter: Asc, text: string) => void;

const point = ({ x, y }: Vector): string => `(${x}, ${y})`;

/** What a player does, in words. */
export function describe(move: Move): string {
  if ('button' in move) return `> ${move.do}s ${move.button}`;
  if ('to' in move) return `> ${move.do === 'aim' ? 'aims at' : 'walks to'} ${point(move.to)}`;
  return '> confirms';
}

/** Prints what happens to a world's fighters, and returns the means to add lines. */
export function narrate(world: World, print: (line: string) => void): Note {
  const note: Note = ({ id }, text) =>
    print(`${(world.now / 1000).toFixed(2).padStart(5)} s  ${id.padEnd(6)}  ${text}`);
  world.onCue('GameplayCue.Trap', ({ target, location }) =>
    note(target, `lays a trap at ${point(location as Vector)}`),
  );
  for (const fighter of world.getAscs()) {
    fighter.on('ability.activated', ({ ability }) => note(fighter, `starts ${ability.id}`));
    fighter.on('ability.ended', ({ ability, cancelled }) =>
      note(fighter, `${ability.id} ${cancelled ? 'is interrupted' : 'ends'}`),
    );
    fighter.on('ability.failed', ({ ability, reason, tags }) =>
      note(fighter, `${ability?.id} is refused: ${reason} (${tags.join(', ')})`),
    );
    fighter.on('attribute.changed', ({ attribute, from, to, source }) =>
      note(fighter, `${attribute} ${from} -> ${to}${source && source !== fighter ? ` by ${source.id}` : ''}`),
    );
    for (const tag of ['State.Burning', 'State.Stunned', 'Cooldown.Spell'])
      fighter.on('tag.changed', ({ count }) => note(fighter, `${count > 0 ? 'gains' : 'loses'} ${tag}`), { tag });
  }
  return note;
}

/** How the fighters stand, and what is still running. */
export function summarize(world: World): string[] {
  const { activeAbilities, tasks, timers, effects } = world.stats();
  return [
    ...world.getAscs().map((fighter) => {
      const { health, mana } = fighter.getAttributes();
      return `${fighter.id}: health ${health}, mana ${mana}, tags: ${fighter.getTags().names.join(', ') || 'none'}`;
    }),
    `Still running: ${activeAbilities} abilities, ${tasks} tasks, ${timers} timers, ${effects} effects`,
  ];
}
