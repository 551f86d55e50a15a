// The functions that every formula has, but for `curve`, which the compiler binds to its row.
import { targetIds } from '../../api/target-data.js';
import type { ActiveEffect } from '../../effects/active-effect.js';
import { toMillis } from '../../kernel/timer.js';
import { add, direction, distance } from '../../spatial/vector.js';
import { TagSet } from '../../tags/tag-container.js';
import { nameMatches } from '../../tags/tag-name.js';
import { isUnder } from '../../tags/tag-table.js';
import { show } from '../../validation/checks.js';
import { isDefinition } from '../../validation/definition.js';
import type { TagName } from '../../validation/register.js';
import type { Name } from './compile.js';
import { isTargetData, memberOf, placeOf, toNumber, whoIs } from './operands.js';
import { withRenames, type Scope } from './scope.js';

export interface BuiltIn {
  /** A call of it, for errors. */
  readonly example: string;
  readonly takes: readonly [least: number, most: number];
  /** A name that the formula's place must have. */
  readonly needs?: Name;
  readonly run: (args: readonly unknown[], scope: Scope) => unknown;
}

/** `Math.pow` differs between engines in its last digit. Multiplying does not, so a whole exponent goes by squaring. */
function power(base: number, exponent: number): number {
  if (!Number.isInteger(exponent)) return Math.pow(base, exponent);
  let result = 1;
  for (let left = Math.abs(exponent), square = base; left > 0; left = Math.floor(left / 2), square *= square)
    if (left % 2 === 1) result *= square;
  return exponent < 0 ? 1 / result : result;
}

function textOf(value: unknown, what: string): string {
  if (typeof value !== 'string') throw new Error(`${what} must be text, not ${show(value)}.`);
  return value;
}

function hasTag([holder, given]: readonly unknown[], scope: Scope): boolean {
  const { tag } = withRenames(scope, { tag: textOf(given, 'the tag of hasTag') });
  if (holder instanceof TagSet) return holder.has(tag);
  if (isDefinition(holder))
    return ((memberOf(holder, 'tags') ?? []) as string[]).some((name) => nameMatches(name, tag));
  return whoIs(holder, scope.world)?.api.hasTag(tag as TagName) ?? false;
}

/** The running effects that have an id, or that have or grant a tag. A third argument keeps to those from one source. */
function effectsOn(args: readonly unknown[], scope: Scope): ActiveEffect[] {
  const { world } = scope;
  const effect = isDefinition(args[1]) ? args[1].id : textOf(args[1], "an effect's id or tag");
  const name = withRenames(scope, { effect }).effect;
  const host = whoIs(args[0], world);
  const from = typeof args[2] === 'string' ? args[2] : whoIs(args[2], world)?.id;
  if (!host || (args.length > 2 && from === undefined)) return [];
  const { tags } = host.world;
  const tag = tags.find(name);
  return [...host.effects.values()].filter(
    ({ rules, application, grantedTags }) =>
      (from === undefined || application.sourceId === from) &&
      (rules.id === name ||
        (tag && [...tags.all(application.allTags()), ...grantedTags].some((held) => isUnder(held, tag)))),
  );
}

const timeLeft = ({ endsAt, host }: ActiveEffect): number => toMillis(endsAt - host.world.clock.now);

const ofNumbers = (example: string, least: number, most: number, run: (...numbers: number[]) => number): BuiltIn => ({
  example,
  takes: [least, most],
  run: (args) => run(...args.map(toNumber)),
});

export const builtIns: Readonly<Record<string, BuiltIn>> = {
  min: ofNumbers('min(a, b)', 1, Infinity, Math.min),
  max: ofNumbers('max(a, b)', 1, Infinity, Math.max),
  clamp: ofNumbers('clamp(x, least, most)', 3, 3, (x, least, most) => Math.min(Math.max(x, least), most)),
  floor: ofNumbers('floor(x)', 1, 1, Math.floor),
  ceil: ofNumbers('ceil(x)', 1, 1, Math.ceil),
  round: ofNumbers('round(x)', 1, 1, Math.round),
  abs: ofNumbers('abs(x)', 1, 1, Math.abs),
  pow: ofNumbers('pow(base, exponent)', 2, 2, power),
  rank: {
    example: 'rank(80, 120, 160)',
    takes: [1, Infinity],
    needs: 'level',
    run: (args, { level }) => args[Math.min(Math.max(Math.floor(level), 1), args.length) - 1],
  },
  random: { example: 'random()', takes: [0, 0], needs: 'random', run: (_, { world }) => world.random() },
  hasTag: { example: "hasTag(target, 'State.Stunned')", takes: [2, 2], run: hasTag },
  stacksOf: {
    example: "stacksOf(target, 'poison', source)",
    takes: [2, 3],
    run: (args, scope) => effectsOn(args, scope).reduce((sum, { stacks }) => sum + stacks, 0),
  },
  remainingOf: {
    example: "remainingOf(target, 'poison', source)",
    takes: [2, 3],
    run: (args, scope) => effectsOn(args, scope).reduce((longest, effect) => Math.max(longest, timeLeft(effect)), 0),
  },
  positionOf: { example: 'positionOf(target)', takes: [1, 1], run: ([what], { world }) => placeOf(what, world) },
  distance: {
    example: 'distance(source, target)',
    takes: [2, 2],
    run(args, { world }) {
      const [a, b] = args.map((each) => placeOf(each, world));
      return a && b ? distance(a, b) : 0;
    },
  },
  towards: {
    example: 'towards(source, target, 2)',
    takes: [3, 3],
    run([from, to, given], { world }) {
      const [a, b, length] = [placeOf(from, world), placeOf(to, world), toNumber(given)];
      if (!Number.isFinite(length))
        throw new Error(`the length of towards must be a finite number, not ${show(given)}.`);
      return a && b && add(a, direction(a, b), length);
    },
  },
  exists: {
    example: 'exists(context.ally)',
    takes: [1, 1],
    run: ([who], { world }) => whoIs(who, world)?.destroyed === false,
  },
  countOf: {
    example: 'countOf(context.targets)',
    takes: [1, 1],
    run: ([what]) => (isTargetData(what) ? targetIds(what).length : Array.isArray(what) ? what.length : what ? 1 : 0),
  },
};
