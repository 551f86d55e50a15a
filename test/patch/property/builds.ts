// A build of the game is a recipe's source, run with `define` functions that edit what they are given. So any recipe can be patched.
import { readdirSync, readFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import * as xstate from 'xstate';
import * as library from 'xstate-abilities';
import type { AbilityConfig, AttributeConfig, EffectConfig } from 'xstate-abilities';
import type { Recipe } from '../../../examples/recipes/index.js';
import { diceOf } from './dice.js';
import { editAbility, editAttribute, editChart, editEffect, mapValues } from './edits.js';
import { defineKit, type KitOptions } from './kit.js';

type Module = (require: (name: string) => unknown, module: { exports: { recipe?: Recipe } }) => void;

export const recipeModules = buildSync({
  entryPoints: [
    ...readdirSync('examples/recipes')
      .map((name) => `examples/recipes/${name}`)
      .filter((path) => path.endsWith('.ts') && readFileSync(path, 'utf8').includes('export const recipe:')),
    // No recipe has an aura or a projectile.
    'test/patch/property/aura-game.ts',
    'test/patch/property/projectile-game.ts',
  ],
  bundle: true,
  external: ['xstate', 'xstate-abilities'],
  format: 'cjs',
  outdir: 'recipes',
  write: false,
}).outputFiles.map(({ text }) => new Function('require', 'module', text) as Module);

export interface BuildOptions extends Omit<KitOptions, 'armour' | 'mood'> {
  /** Seeds the choice of names to change. Default: none changes. */
  readonly renaming?: string;
}

const idsIn = (definitions: readonly unknown[]): string[] =>
  (definitions as { id: string; parts?: unknown[] }[]).flatMap(({ id, parts = [] }) => [id, ...idsIn(parts)]);

export type Build = ReturnType<typeof build>;

export function build(run: Module, { diceFor, renaming, ...changes }: BuildOptions) {
  const table = (): Record<string, string> => ({});
  const states: Record<string, Record<string, string>> = {};
  const renames = { abilities: table(), effects: table(), attributes: table(), tags: table(), states };
  const renamed = (told: Record<string, string>, name: string): string =>
    renaming !== undefined && diceOf(renaming + name).chance(0.4) ? (told[name] = `${name}2`) : name;
  const [armour, mood] = [renamed(renames.attributes, 'armour'), renamed(renames.tags, 'Mood')];

  // What the game said, from which the rules are worked out without the library.
  const effects = new Map<string, EffectConfig>();
  const abilities = new Map<string, AbilityConfig>();
  const attributes = new Map<string, AttributeConfig>();
  const charts = new Map<unknown, { config: object; create: (config: never) => AbilityConfig['machine'] }>();

  const lib = {
    ...library,
    defineEffect(given: EffectConfig) {
      const dice = diceFor(given.id);
      const config = { ...(dice ? editEffect(dice, given, mood) : given), id: renamed(renames.effects, given.id) };
      effects.set(config.id, config);
      return library.defineEffect(config);
    },
    defineAttributes(given: Record<string, number | AttributeConfig>, options?: { id?: string }) {
      const configs = mapValues(given, (each, name) => {
        const [config, dice] = [typeof each === 'number' ? { base: each } : each, diceFor(name)];
        return attributes.set(name, dice ? editAttribute(dice, config) : config).get(name)!;
      });
      return library.defineAttributes(configs, options);
    },
    setupAbility(options: never) {
      const setup = library.setupAbility(options);
      const create = (config: never) => setup.createMachine(config);
      return {
        ...setup,
        createMachine(config: never) {
          const machine = create(config);
          charts.set(machine, { config, create });
          return machine;
        },
      };
    },
    defineAbility(given: AbilityConfig) {
      const [dice, chart, id] = [diceFor(given.id), charts.get(given.machine), renamed(renames.abilities, given.id)];
      const config = { ...(dice ? editAbility(dice, given) : given), id };
      if (chart)
        config.machine = chart.create(
          editChart(dice, chart.config, (key) => renamed((states[id] ??= {}), key)) as never,
        );
      abilities.set(id, config);
      return library.defineAbility(config);
    },
  } as unknown as typeof library;

  const module: Parameters<Module>[1] = { exports: {} };
  run((name) => (name === 'xstate' ? xstate : lib), module);
  const recipe = module.exports.recipe!;
  const kit = defineKit(lib, { armour, mood, diceFor, ...changes });
  const definitions = [...recipe.definitions, ...kit.definitions];
  // The stage defines some that this recipe does not use.
  const used = new Set(idsIn(definitions));
  for (const names of [renames.effects, renames.abilities])
    for (const [from, to] of Object.entries(names)) if (!used.has(to)) delete names[from];
  const told = Object.entries(renames).filter(([, names]) => renaming !== undefined && Object.keys(names).length > 0);
  return {
    recipe,
    kit,
    definitions,
    renames: Object.fromEntries(told) as Partial<typeof renames>,
    effects,
    abilities,
    attributes,
  };
}
