import { createWorld } from 'xstate-abilities';
import { barrier, cleanse, fighter, poison, strike } from './rules.js';

/** Plays a scripted fight, and returns a line for each step. */
export function fight(): string[] {
  const world = createWorld({ seed: 1 });
  const rogue = world.createAsc({ id: 'rogue', attributes: [fighter] });
  const knight = world.createAsc({ id: 'knight', attributes: [fighter] });
  rogue.setBaseAttribute('health', 100);
  rogue.setBaseAttribute('lifeSteal', 0.5);
  knight.setBaseAttribute('armour', 100);
  const lines: string[] = [];
  const note = (step: string): void => {
    const { health, shield } = knight.getAttributes();
    lines.push(`${step}: knight ${health} + ${shield} shield, rogue ${rogue.getAttribute('health')}`);
  };

  knight.applyEffect(barrier);
  knight.applyEffect(strike, { source: rogue });
  note('Strike');
  rogue.setBaseAttribute('critChance', 1);
  knight.applyEffect(strike, { source: rogue });
  note('Critical strike');
  for (let dose = 0; dose < 4; dose++) knight.applyEffect(poison, { source: rogue });
  world.tick(2000);
  note('Two seconds of poison');
  knight.applyEffect(cleanse);
  const { reason } = knight.applyEffect(poison, { source: rogue });
  world.tick(5000);
  note(`Cleansed and ${reason}`);
  return lines;
}
