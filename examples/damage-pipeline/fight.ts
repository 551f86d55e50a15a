import { createWorld, describeEffect } from 'xstate-abilities';
import { barrier, cleanse, fighter, poison, strike } from './rules.js';

/** Plays a scripted fight, and returns a line for each step. */
export function fight(): string[] {
  const world = createWorld({ seed: 1 });
  const rogue = world.createAsc({ id: 'rogue', attributes: [fighter] });
  const knight = world.createAsc({ id: 'knight', attributes: [fighter] });
  rogue.setBaseAttribute('health', 100);
  rogue.setBaseAttribute('lifeSteal', 0.5);
  knight.setBaseAttribute('armour', 100);
  const { handle } = knight.applyEffect(barrier);
  const lines: string[] = [];
  const note = (step: string): void => {
    const health = knight.getAttribute('health');
    const shield = describeEffect(knight, handle!)?.absorb?.left ?? 0;
    lines.push(`${step}: knight ${health} + ${shield} shield, rogue ${rogue.getAttribute('health')}`);
  };

  knight.applyEffect(strike, { source: rogue });
  note('Strike');
  rogue.setBaseAttribute('critChance', 1);
  knight.applyEffect(strike, { source: rogue });
  note('Critical strike');
  knight.applyEffect(poison, { source: rogue, stacks: 3 });
  world.tick(2000);
  note('Two seconds of poison');
  knight.applyEffect(cleanse);
  const { reason } = knight.applyEffect(poison, { source: rogue });
  world.tick(5000);
  note(`Cleansed and ${reason}`);
  return lines;
}
