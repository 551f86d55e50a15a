// The ways in which running state can meet new definitions, behind one signature.
import {
  createWorld,
  defineAttributes,
  redefine,
  restoreWorld,
  type AnyDefinition,
  type RedefineOptions,
  type World,
  type WorldOptions,
} from 'xstate-abilities';

export type Patcher = (world: World, definitions: AnyDefinition[], options?: RedefineOptions) => World;

export const stats = defineAttributes({ speed: 300, armour: 10, power: 20 }, { id: 'stats' });

const reopen =
  (refresh: boolean): Patcher =>
  (world, definitions, options) =>
    restoreWorld(JSON.parse(JSON.stringify(world.save())), {
      definitions: definitions.some(({ id }) => id === stats.id) ? definitions : [stats, ...definitions],
      refresh,
      ...options,
    });

export const live: Patcher = (world, definitions, options) => (redefine(world, definitions, options), world);
export const refreshed = reopen(true);
export const kept = reopen(false);

export const refreshing = [
  { name: 'redefine', patch: live },
  { name: 'restoreWorld with refresh', patch: refreshed },
];
export const restoring = [refreshing[1]!, { name: 'restoreWorld', patch: kept }];
export const everyWay = [refreshing[0]!, ...restoring];

export function scene(options?: WorldOptions, attributes: any = stats) {
  const world = createWorld(options);
  return { world, hero: world.createAsc({ id: 'hero', attributes: [attributes] }) };
}

export const heroOf = (world: World): any => world.getAsc('hero')!;
