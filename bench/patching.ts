import { equal } from 'node:assert/strict';
import { createWorld, defineAttributes, defineEffect, redefine, restoreWorld, type World } from 'xstate-abilities';
import { defineChartCast } from './fighters.js';
import { count, figure, type Row } from './report.js';
import { collectGarbage, timeBest } from './timing.js';

const [ASCS, HOLDERS] = [10_000, 1000];
const vitals = defineAttributes({ maxHealth: 100, health: { base: 100, min: 0, max: 'maxHealth' }, speed: 300 });
const hasteOf = (magnitude: number) =>
  defineEffect({ id: 'haste', duration: 10_000, modifiers: [{ attribute: 'speed', op: 'add', magnitude }] });

function check(world: World, bonus: number): void {
  equal(world.getAscs().filter((asc) => asc.getAttribute('speed') === 300 + bonus).length, HOLDERS);
  equal(world.getAscs().filter((asc) => asc.getAttribute('speed') === 300).length, ASCS - HOLDERS);
}

/** The ASCs are idle and the save stays an object, so saving is as cheap as it gets, and the ratio as hard. */
export function measurePatching(): Row[] {
  const world = createWorld();
  const ability = defineChartCast('cast');
  let bonus = 50;
  let haste = hasteOf(bonus);
  for (let index = 0; index < ASCS; index++) {
    const asc = world.createAsc({ attributes: [vitals] });
    asc.giveAbility(ability);
    if (index % (ASCS / HOLDERS) === 0) asc.applyEffect(haste);
  }
  world.tick(4000);
  collectGarbage();
  const [patched] = timeBest(5, () => redefine(world, [(haste = hasteOf(++bonus))]));
  check(world, bonus);
  collectGarbage();
  const [reloaded, restored] = timeBest(1, () => restoreWorld(world.save(), { definitions: [vitals, ability, haste] }));
  check(restored, bonus);
  return [
    {
      label: `an effect on ${count(HOLDERS)} of ${count(ASCS)} ASCs`,
      detail: `${figure(patched)} ms / ${figure(reloaded)} ms`,
      value: patched / reloaded,
      unit: '×',
      atMost: 0.1,
    },
  ];
}
