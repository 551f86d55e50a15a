// What the frozen games have in common. The fixtures name their ids, states and numbers, so none of those may change.
import {
  defineAttributes,
  type Ability,
  type AnyDefinition,
  type Asc,
  type RestoreOptions,
  type World,
} from 'xstate-abilities';

export interface Body {
  position: { x: number; y: number };
  radius?: number;
  aim?: { x: number; y: number };
}

/** The game's own objects, which a save only names. */
export interface Props {
  readonly avatars: Record<string, Body>;
  readonly owners: Record<string, object>;
  readonly sourceObjects: Record<string, object>;
}

export interface Scene extends Props {
  readonly world: World;
  asc(id: string): Asc;
}

export interface Game {
  /** The start of its fixtures' file names. */
  readonly name: string;
  readonly definitions: readonly AnyDefinition[];
  props?(): Partial<Props>;
  /** What the first release played, from an empty world, before it saved. */
  opening(scene: Scene): void;
  /** What is played after the save, in order. */
  readonly steps: Readonly<Record<string, (scene: Scene) => unknown>>;
}

export const vitals = defineAttributes(
  { maxHealth: 200, health: { base: 100, min: 0, max: 'maxHealth' }, mana: 100, power: 10, armour: 5, speed: 100 },
  { id: 'vitals' },
);

export function propsOf(game: Game): Props {
  return { avatars: {}, owners: {}, sourceObjects: {}, ...game.props?.() };
}

export function worldOptionsOf({ definitions }: Game): RestoreOptions {
  return {
    definitions,
    onWarning: () => {},
    spatial: { spawn: (actor, { source }) => source.world.createAsc({ id: actor, attributes: [vitals] }).id },
  };
}

export function sceneOf(world: World, props: Props): Scene {
  return { world, ...props, asc: (id) => world.getAsc(id)! };
}

/** Grants an ability and starts it. */
export function cast(asc: Asc, ...[ability, options]: Parameters<Asc['giveAbility']>): void {
  const { reason } = asc.tryActivateAbility(asc.giveAbility(ability, options));
  if (reason) throw new Error(`"${ability.id}" was refused: ${reason}.`);
}

/** Puts a line in the trace from inside an ability. */
export function report(ability: Ability, text: string): void {
  ability.asc.sendGameplayEvent('Report', { data: `${ability.spec.ability.id}: ${text}` });
}

const targetFields = ['kind', 'id', 'ids', 'point', 'normal', 'from', 'to', 'x', 'y'];

/** Shows the named fields alone, so that a field which a later release adds does not change a trace. */
export function show(value: unknown, names: readonly string[] = targetFields): string {
  if (Array.isArray(value)) return `[${value.map((item) => show(item)).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const record = value as Record<string, unknown>;
  const part = (item: any): string => (typeof item?.id === 'string' && !item.point ? item.id : show(item));
  const shown = names.filter((name) => record[name] !== undefined).map((name) => `${name}=${part(record[name])}`);
  return `{${shown.join(' ')}}`;
}
