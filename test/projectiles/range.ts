// A firing range that the tests of projectiles share.
import { createMachine } from 'xstate';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  defineProjectile,
  launchProjectile,
  redirectProjectile,
  type Ability,
  type AnyDefinition,
  type GameplayEvent,
  type LaunchOptions,
  type ProjectileConfig,
  type ProjectileDefinition,
  type ProjectileEventData,
  type World,
  type WorldOptions,
} from 'xstate-abilities';

export const vitals = defineAttributes({ health: 1000, power: 100 });
export const scorch = defineEffect({
  id: 'scorch',
  modifiers: [{ attribute: 'health', op: 'add', magnitude: { attribute: 'power', snapshot: true, coefficient: -1 } }],
});

export const boltWith = (config: Partial<ProjectileConfig> = {}) =>
  defineProjectile({
    id: 'bolt',
    speed: 20,
    radius: 0.5,
    range: 12,
    filter: { relation: 'enemy', ignore: ['State.Untargetable'] },
    effects: [scorch],
    ...config,
  });

export const body = (x: number, y = 0, radius = 0.5) => ({ position: { x, y }, radius });
export const dataOf = (event: Pick<GameplayEvent, 'data'> | undefined) => event!.data as ProjectileEventData;
export const east = { x: 10, y: 0 };

/** Runs until it is ended, so that a test can launch from it. */
export const stance = defineAbility({ id: 'stance', machine: createMachine({}) });

export const deflecting = defineEffect({ id: 'deflecting', duration: 2000, grantedTags: ['State.Deflecting'] });
export const deflect = defineAbility({
  id: 'deflect',
  netExecution: 'serverOnly',
  triggers: [{ tag: 'Projectile.Incoming' }],
  activationRequiredTags: ['State.Deflecting'],
  activate: ({ asc, event }) =>
    void redirectProjectile(asc.world, dataOf(event).id, { to: event!.instigator!, source: asc }),
});

export const definitionsFor = (bolt: ProjectileDefinition): AnyDefinition[] => [
  vitals,
  bolt,
  stance,
  deflect,
  deflecting,
];

/** Writes down each loss of health as `id -loss @time`, and each end as `reason @time`. */
export function watch(world: World, log: string[] = []): string[] {
  for (const asc of world.getAscs()) {
    asc.on('attribute.changed', ({ attribute, from, to }) => {
      if (attribute === 'health') log.push(`${asc.id} ${Number((to - from).toFixed(6))} @${world.now}`);
    });
    asc.on(
      'gameplay.event',
      (event) => event.tag === 'Projectile.Ended' && log.push(`${dataOf(event).reason} @${world.now}`),
    );
  }
  return log;
}

/** A blue mage at the origin, and red bodies by id. */
export function createRange(
  config: Partial<ProjectileConfig>,
  bodies: Record<string, object>,
  options: WorldOptions = {},
) {
  const bolt = boltWith(config);
  const definitions = definitionsFor(bolt);
  const world = createWorld({ definitions, ...options });
  const avatars: Record<string, object> = { mage: body(0), ...bodies };
  for (const [id, avatar] of Object.entries(avatars))
    world.createAsc({ id, avatar, attributes: [vitals], team: id === 'mage' ? 'blue' : 'red' });
  const asc = (id: string) => world.getAsc(id)!;
  const mage = asc('mage');
  mage.tryActivateAbility(mage.giveAbility(stance));
  const ability: Ability = mage.getAbilityInstances()[0]!;
  return {
    ...{ world, bolt, definitions, avatars, asc, mage, ability },
    log: watch(world),
    launch: (to: LaunchOptions['to'] = east, more: Partial<LaunchOptions> = {}) =>
      launchProjectile(ability, bolt, { to, ...more }),
    run(ms: number, step = ms) {
      for (let left = ms; left > 0; left -= step) world.tick(Math.min(step, left));
    },
  };
}

/** Geometry with nothing in it for a ray but a wall across `x`. */
export const wallAt = (x: number): WorldOptions['spatial'] => ({
  raycast(from, to) {
    const share = (x - from.x) / (to.x - from.x);
    const between = (a = 0, b = 0) => a + (b - a) * share;
    const point = { x, y: between(from.y, to.y), z: between(from.z, to.z) };
    return share >= 0 && share <= 1 ? [{ point, normal: { x: -1, y: 0 } }] : [];
  },
});
