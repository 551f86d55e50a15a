import { equal, ok } from 'node:assert/strict';
import { createWorld, getProjectiles, indexSpatial, parseDefinitions, type DefinitionsData } from 'xstate-abilities';
import { count, figure, micros, type Row } from './report.js';
import { collectGarbage, percentile, timeTogether } from './timing.js';
import { yardstick } from './yardstick.js';

const FIGHTERS = 1000;
const [COLUMNS, SPACING] = [40, 3];
const FRAMES_A_SECOND = 60;
const [WARM_UP_SECONDS, SECONDS] = [2, 10];
const HEALTH = 1e6;

const data: DefinitionsData = {
  attributes: { vitals: { health: { base: HEALTH, min: 0 }, mana: 1e6, power: 10 } },
  effects: [
    { id: 'wound', modifiers: [{ attribute: 'health', op: 'add', magnitude: '-(8 + source.power / 2)' }] },
    { id: 'warded', duration: 3000, absorb: { attribute: 'health', amount: '2 * source.power' } },
    { id: 'roused', duration: 'infinite', modifiers: [{ attribute: 'power', op: 'add', magnitude: 2 }] },
  ],
  projectiles: [{ id: 'arrow', speed: 12, range: 15, radius: 0.2, filter: { relation: 'enemy' }, effects: ['wound'] }],
  abilities: [
    {
      id: 'shoot',
      cost: { mana: '4 + level' },
      cooldown: 900,
      machine: {
        initial: 'drawing',
        states: {
          drawing: { entry: 'commit', after: { 200: 'aiming' } },
          aiming: {
            invoke: { src: 'waitTargetData', input: { targeter: { type: 'groundTrace', range: 15 } } },
            on: {
              'target.valid': {
                target: 'loosed',
                actions: { type: 'launchProjectile', params: { projectile: 'arrow', to: '=event.data' } },
              },
            },
          },
          loosed: { type: 'final' },
        },
      },
    },
    { id: 'ward', cooldown: 4000, activate: ['commit', { type: 'applyEffect', params: { effect: 'warded' } }] },
    {
      id: 'drums',
      machine: { invoke: { src: 'applyAura', input: { effect: 'roused', radius: 6, filter: { relation: 'ally' } } } },
    },
  ],
};

/** Two teams on a grid, who walk in circles. Each shoots once a second and wards every five, and one in ten has an aura. */
export function measureFight(): Row[] {
  const { all, attributes, abilities } = parseDefinitions(data);
  const world = createWorld({ definitions: all });
  indexSpatial(world);
  const seen = { hits: 0, absorbed: 0, roused: 0, flying: 0 };
  const fighters = Array.from({ length: FIGHTERS }, (_, index) => {
    const home = { x: (index % COLUMNS) * SPACING, y: Math.floor(index / COLUMNS) * SPACING };
    const avatar = { position: home, aim: home, radius: 0.5 };
    const asc = world.createAsc({ team: index % 2, avatar, attributes: [attributes['vitals']!] });
    asc.on(
      'effect.applied',
      ({ effect }) => void (effect.id === 'wound' ? seen.hits++ : effect.id === 'roused' && seen.roused++),
    );
    asc.on('effect.removed', ({ effect, expired }) => void (effect.id === 'warded' && !expired && seen.absorbed++));
    return {
      asc,
      avatar,
      home,
      shoot: asc.giveAbility(abilities['shoot']!),
      ward: asc.giveAbility(abilities['ward']!),
    };
  });
  fighters.forEach(
    ({ asc }, index) =>
      (index + Math.floor(index / 10)) % 10 === 0 && asc.giveAbilityAndActivateOnce(abilities['drums']!),
  );

  let refused = 0;
  function playFrame(frame: number): number {
    fighters.forEach(({ avatar, home }, index) => {
      const angle = index + frame / FRAMES_A_SECOND;
      avatar.position = { x: home.x + Math.cos(angle), y: home.y + Math.sin(angle) };
      avatar.aim = { x: home.x + 20 * Math.cos(3 * angle), y: home.y + 20 * Math.sin(3 * angle) };
    });
    const start = performance.now();
    for (const [name, every] of [
      ['shoot', FRAMES_A_SECOND],
      ['ward', 5 * FRAMES_A_SECOND],
    ] as const)
      for (let index = frame % every; index < FIGHTERS; index += every)
        if (!fighters[index]!.asc.tryActivateAbility(fighters[index]![name]).ok) refused++;
    world.tick(1000 / FRAMES_A_SECOND);
    return performance.now() - start;
  }

  const { unit } = timeTogether({ unit: yardstick(1000) });
  collectGarbage();
  const frames = (WARM_UP_SECONDS + SECONDS) * FRAMES_A_SECOND;
  const times = Array.from({ length: frames }, (_, frame) => playFrame(frame)).slice(WARM_UP_SECONDS * FRAMES_A_SECOND);
  seen.flying = getProjectiles(world).length;
  equal(refused, 0);
  ok(
    Object.values(seen).every((each) => each > FIGHTERS / 10),
    `Too little happened: ${JSON.stringify(seen)}.`,
  );
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  return [
    {
      label: 'what happened',
      detail: `${count(seen.hits)} hits, ${count(seen.absorbed)} shields broken, ${count(seen.roused)} entries into an aura, ${count(seen.flying)} in flight`,
    },
    {
      label: 'a frame',
      detail: `median ${figure(percentile(times, 0.5))} ms, 99th percentile ${figure(percentile(times, 0.99))} ms`,
    },
    { label: 'the mean frame', detail: `${figure(mean)} ms / ${micros(unit)}`, value: (mean * 1000) / unit, unit: 'B' },
  ];
}
