import {
  defineAbility,
  defineAttributes,
  defineEffect,
  defineProjectile,
  groundTrace,
  launchProjectile,
  lineTrace,
  setupAbility,
  waitTargetData,
  type AbilityDefinition,
  type Targeter,
  type Vector,
} from 'xstate-abilities';
import type { MemoryLinkOptions } from 'xstate-abilities/net';
import { createStage } from '../stage.js';

const vitals = defineAttributes({ hits: 0 });
const wound = defineEffect({ id: 'wound', modifiers: [{ attribute: 'hits', op: 'add', magnitude: 1 }] });
export const flight = { speed: 20, range: 12, radius: 0.1, effects: [wound] };
const projectiles = [
  defineProjectile({ id: 'arrow', ...flight }),
  defineProjectile({ id: 'stone', ...flight, rewind: false }),
] as const;

/** Wounds what the targeter finds, or launches a projectile at it. */
export function aimed(
  id: string,
  targeter: Targeter,
  { projectile, produceOnServer }: { projectile?: (typeof projectiles)[number]; produceOnServer?: boolean } = {},
): AbilityDefinition {
  return defineAbility({
    id,
    machine: setupAbility({ actors: { waitTargetData } }).createMachine({
      invoke: { src: 'waitTargetData', input: { targeter, produceOnServer } },
      on: {
        'target.valid': {
          actions: [
            ({ context: { ability }, event: { data } }) =>
              void (projectile
                ? launchProjectile(ability, projectile, { to: data })
                : ability.applyEffectToTarget(wound, data)),
            'end',
          ],
        },
        'target.cancelled': { actions: 'end' },
      },
    }),
  });
}

export const shot = aimed('shot', lineTrace({ range: 10 }));
export const bolt = aimed('bolt', groundTrace({ range: 10 }), { projectile: projectiles[0] });
export const lob = aimed('lob', groundTrace({ range: 10 }), { projectile: projectiles[1] });

/** The target strafes around the shooter, 8 units away and at 5 units a second. */
export const strafe = (ms: number): Vector => ({ x: 8 * Math.cos(ms / 1600), y: 8 * Math.sin(ms / 1600) });

type Options = NonNullable<Parameters<typeof createStage>[1]> & { link?: MemoryLinkOptions; viewDelay?: number };

/** A shooter's client, which draws the target as late as its link and its view delay make it. */
export function createRange(ability: AbilityDefinition, { link = {}, viewDelay = 100, ...options }: Options = {}) {
  const { latency = 50, jitter = 0 } = link;
  const { step = 10 } = options;
  const definitions = [vitals, wound, ...projectiles, ability];
  const stage = createStage(definitions, { rewind: 400, ...options });
  const body = (position: Vector) => ({ position, aim: position, radius: 0.5 });
  const real = { hero: body({ x: 0, y: 0 }), orc: body(strafe(0)) };
  const drawn: Record<string, ReturnType<typeof body>> = { hero: body({ x: 0, y: 0 }), orc: body(strafe(0)) };
  stage.world.createAsc({ id: 'hero', avatar: real.hero }).giveAbility(ability);
  const add = (id: string, avatar: ReturnType<typeof body>) => {
    drawn[id] ??= { ...avatar };
    return stage.world.createAsc({ id, attributes: [vitals], avatar });
  };
  const orc = add('orc', real.orc);
  const player = stage.join(['hero'], { link, connect: { viewDelay, avatarOf: (id) => drawn[id] } });

  function run(ms: number): void {
    for (let time = 0; time < ms; time += step) {
      real.orc.position = strafe(stage.world.now + step);
      stage.run(step);
    }
  }

  /** Aims at the target as it stood this long ago, leading it by a projectile's flight. */
  function fire(behind = latency + jitter / 2 + viewDelay): void {
    const seen = stage.world.now - behind;
    drawn['orc']!.position = strafe(seen);
    drawn['hero']!.aim = strafe(seen + (ability === bolt || ability === lob ? 400 : 0));
    player.asc('hero').tryActivateAbility(ability);
  }

  /** How many of 11 land. */
  function volley(behind?: number): number {
    const before = orc.getAttribute('hits');
    for (let count = 0; count < 11; count++) {
      fire(behind);
      run(200);
    }
    run(1000);
    return orc.getAttribute('hits') - before;
  }

  run(1200);
  return { ...stage, definitions, real, orc, player, body, add, run, fire, volley };
}
