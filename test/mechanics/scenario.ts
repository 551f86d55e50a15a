// The game that examples/mechanics makes, and the words in which a scenario is written.
import { readdirSync, readFileSync } from 'node:fs';
import { parseDefinitions, type Asc, type World } from 'xstate-abilities';
import { parse } from 'yaml';

const folder = new URL('../../examples/mechanics/', import.meta.url);

/** Each file's text, by its name without the extension. */
export const files = new Map(
  readdirSync(folder).map((name) => [name.replace('.yaml', ''), readFileSync(new URL(name, folder), 'utf8')]),
);
export const load = (names: Iterable<string>) => parseDefinitions([...names].map((name) => parse(files.get(name)!)));
export const game = load(files.keys());

export interface Fighter {
  /** Everyone stands on one line, and has a radius of 0.5. Default 0. */
  readonly x?: number;
  /** Default: blue for `hero`, and red for the rest. */
  readonly team?: string;
  /** Each is granted with its id as its input. */
  readonly abilities?: readonly string[];
  readonly base?: Readonly<Record<string, number>>;
}

export interface Press {
  readonly kind: 'press';
  readonly who: string;
  readonly ability: string;
  /** Whom the cursor is on. */
  readonly at?: string;
  readonly buffer?: number;
}

export type Step =
  | Press
  | { readonly kind: 'act'; readonly run: (world: World) => void }
  | { readonly kind: 'check'; readonly read: (world: World) => unknown; readonly value: unknown };

/** A time on the authority's clock, and what happens then. Presses come first. */
export type Moment = readonly [time: number, ...steps: Step[]];

export interface Scenario {
  readonly file: string;
  readonly title: string;
  readonly seed?: number;
  readonly fighters: Readonly<Record<string, Fighter>>;
  readonly script: readonly Moment[];
  /** Every change of health by an effect that has a source, as `time source>target change`. */
  readonly hits?: readonly string[];
  /** Every press that fails, as `time ability reason`. */
  readonly refusals?: readonly string[];
  /** Where their times matter, the commits of pressed abilities, as `time ability`. */
  readonly casts?: readonly string[];
}

export const press = (who: string, ability: string, options: Pick<Press, 'at' | 'buffer'> = {}): Step => ({
  kind: 'press',
  who,
  ability,
  ...options,
});

/** Something that the game does on the authority. */
export const act = (who: string, run: (asc: Asc) => unknown): Step => ({
  kind: 'act',
  run: (world) => void run(world.getAsc(who)!),
});

export const apply = (who: string, effect: string, setByCaller: Record<string, number> = {}): Step =>
  act(who, (asc) => asc.applyEffect(game.effects[effect]!, { setByCaller }));

export const move = (who: string, x: number, y = 0): Step => act(who, (asc) => asc.world.spatial.move(asc, { x, y }));

export const check = (who: string, read: (asc: Asc) => unknown, value: unknown): Step => ({
  kind: 'check',
  read: (world) => read(world.getAsc(who)!),
  value,
});

export const has = (who: string, values: Record<string, number>): Step =>
  check(who, (asc) => Object.fromEntries(Object.keys(values).map((name) => [name, asc.getAttribute(name)])), values);

export const tagged = (who: string, tag: string, held = true): Step => check(who, (asc) => asc.hasTag(tag), held);

/** The time left of each running copy of an effect. */
export const left = (who: string, effect: string, ...times: number[]): Step =>
  check(who, (asc) => asc.getEffects({ effect }).map(({ remaining }) => remaining), times);

export const cooldown = (who: string, ability: string, ms: number): Step =>
  check(who, (asc) => asc.getCooldown(game.abilities[ability]!).remaining, ms);
