// Checks a formula against the place where it stands, and turns it into closures.
import type { Curve } from '../../api/curve-types.js';
import { ascStateOf } from '../../asc/asc-api.js';
import { MissingInput } from '../../effects/definition/magnitude.js';
import { messageOf, show } from '../../validation/checks.js';
import { didYouMean } from '../../validation/suggest.js';
import { builtIns } from './functions.js';
import { binaryOperators, memberOf, toNumber } from './operands.js';
import type { Scope, Side } from './scope.js';
import { FormulaError, keyOf, NESTING_LIMIT, parse, pathOf, textIn } from './syntax.js';
import type { Binary, Call, Member, Node } from './syntax.js';

export { FormulaError };

const allNames = [
  'level',
  'stacks',
  'values',
  'caller',
  'source',
  'target',
  'context',
  'event',
  'data',
  'effect',
  'cast',
  'random',
] as const;

export type Name = (typeof allNames)[number];

/** Where a formula stands. Each set that is given is checked, with a suggestion. */
export interface Place {
  /** For errors: "an effect's magnitude". */
  readonly noun: string;
  /** What it may use. */
  readonly names: readonly Name[];
  readonly values?: ReadonlySet<string>;
  readonly attributes?: ReadonlySet<string>;
  readonly effects?: ReadonlySet<string>;
  readonly contextKeys?: ReadonlySet<string>;
  readonly curves?: Readonly<Record<string, Curve>>;
  readonly functions?: Readonly<Record<string, (...args: never[]) => unknown>>;
}

export interface Formula {
  /** Without a leading "=". */
  readonly text: string;
  /** The names that it uses. */
  readonly names: ReadonlySet<Name>;
  /** The `values.x` that it reads. */
  readonly values: readonly string[];
  /** The `caller.x` that it cannot do without. */
  readonly callers: readonly string[];
  /** The `source.x` and `target.x` that it reads, by that text. */
  readonly attributes: ReadonlyMap<string, { readonly from: Side; readonly attribute: string }>;
  /** The curves and functions that it holds. */
  readonly uses: readonly unknown[];
  /** Throws for a number that is not finite, naming the formula and the values in it. */
  evaluate(scope: Scope): unknown;
  /** The same, but the result must be a number. */
  evaluateNumber(scope: Scope): number;
}

type Run = (scope: Scope) => unknown;

const plainNames: Partial<Record<Name, Run>> = {
  level: (scope) => scope.level,
  stacks: (scope) => scope.stacks,
  source: (scope) => scope.source,
  target: (scope) => scope.target,
  context: (scope) => scope.context,
  event: (scope) => scope.event,
  data: (scope) => scope.data,
  effect: (scope) => scope.effect,
};

const operatorHints: Readonly<Record<string, string>> = { '**': 'pow(a, b)', '^': 'pow(a, b)', '&': '&&', '|': '||' };

const isName = (name: string): name is Name => allNames.includes(name as Name);
const own = <T>(table: Readonly<Record<string, T>> = {}, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

class Compiler {
  readonly problems = new Set<string>();
  readonly names = new Set<Name>();
  readonly values = new Set<string>();
  readonly callers = new Set<string>();
  readonly attributes = new Map<string, { from: Side; attribute: string }>();
  readonly uses: unknown[] = [];
  /** What it reads, by its text. Reading one again changes nothing, so an error can show them all. */
  readonly inputs = new Map<string, Run>();
  private depth = 0;

  constructor(private readonly place: Place) {}

  /** `mayBeMissing` is for the left of `??`. */
  compile(node: Node, mayBeMissing = false): Run {
    if (this.depth >= NESTING_LIMIT) return this.refuse(`A formula nests at most ${NESTING_LIMIT} deep.`);
    this.depth++;
    const run = this.closureOf(node, mayBeMissing);
    this.depth--;
    const path = pathOf(node);
    if (path) this.inputs.set(path, run);
    if (path && node.type === 'MemberExpression') this.inputs.delete(pathOf(node.object)!);
    return run;
  }

  /** Notes a problem and goes on, so that all of them are found at once. */
  private refuse(problem: string): Run {
    this.problems.add(problem);
    return () => undefined;
  }

  private use(name: Name, written: string = name): void {
    const { names, noun } = this.place;
    this.names.add(name);
    if (names.includes(name)) return;
    const others = names.length > 0 ? ` It has: ${names.join(', ')}.` : '';
    const why = name === 'random' ? ' Roll in an action or an execution.' : others;
    this.refuse(`"${written}" cannot be used in ${noun}.${why}`);
  }

  private checkAmong(known: ReadonlySet<string> | undefined, name: string, noun: string): void {
    if (known && !known.has(name)) this.refuse(`There is no ${noun} "${name}".${didYouMean(name, known)}`);
  }

  private closureOf(node: Node, mayBeMissing: boolean): Run {
    switch (node.type) {
      case 'Literal': {
        const { value } = node;
        return () => value;
      }
      case 'Identifier':
        return this.name(node.name);
      case 'MemberExpression':
        return this.member(node, mayBeMissing);
      case 'CallExpression':
        return this.call(node);
      case 'BinaryExpression':
        return this.binary(node, mayBeMissing);
      case 'UnaryExpression': {
        const operand = this.compile(node.argument);
        if (node.operator === '!') return (scope) => !operand(scope);
        if (node.operator === '-') return (scope) => -toNumber(operand(scope));
        if (node.operator === '+') return (scope) => toNumber(operand(scope));
        return this.refuse(`Formulas have no operator "${node.operator}".`);
      }
      case 'ConditionalExpression': {
        const [test, yes, no] = [this.compile(node.test), this.compile(node.consequent), this.compile(node.alternate)];
        return (scope) => (test(scope) ? yes(scope) : no(scope));
      }
      case 'Compound':
      case 'SequenceExpression':
        return this.refuse('A formula is one expression. Is an operator missing?');
      default:
        return this.refuse('Formulas have no lists and no "this".');
    }
  }

  private binary(node: Binary, mayBeMissing: boolean): Run {
    const { operator } = node;
    const left = this.compile(node.left, operator === '??');
    const right = this.compile(node.right, operator === '??' && mayBeMissing);
    if (operator === '&&') return (scope) => left(scope) && right(scope);
    if (operator === '||') return (scope) => left(scope) || right(scope);
    if (operator === '??') return (scope) => left(scope) ?? right(scope);
    const operate = binaryOperators.get(operator);
    if (operate) return (scope) => operate(left(scope), right(scope));
    const hint = own(operatorHints, operator);
    return this.refuse(`Formulas have no operator "${operator}".${hint ? ` Did you mean "${hint}"?` : ''}`);
  }

  private name(name: string): Run {
    const example = own(builtIns, name)?.example;
    if (example) return this.refuse(`"${name}" is a function. Call it, as in ${example}.`);
    if (!isName(name)) return this.refuse(`Unknown name "${name}".${this.suggestName(name)}`);
    this.use(name);
    const usage = name === 'cast' ? "hasTag(cast, 'State.Stealthed')" : `${name}.amount`;
    return plainNames[name] ?? this.refuse(`"${name}" cannot stand alone. Use it as in ${usage}.`);
  }

  /** A designer's usual slip is to leave out whose the number is. */
  private suggestName(name: string): string {
    const { names, values, contextKeys, attributes } = this.place;
    const holders = [
      ['values', values],
      ['context', contextKeys],
      ['source', attributes],
      ['target', attributes],
    ] as const;
    const holder = holders.find(([each, known]) => names.includes(each) && known?.has(name))?.[0];
    if (holder) return ` Did you mean "${holder}.${name}"?`;
    const guess = !attributes && names.includes('source') ? ` For an attribute, write "source.${name}".` : '';
    return didYouMean(name, names) || guess;
  }

  private member(node: Member, mayBeMissing: boolean): Run {
    const holder = node.object.type === 'Identifier' ? node.object.name : undefined;
    const key = keyOf(node);
    if (key === '__proto__' || key === 'constructor' || key === 'prototype')
      return this.refuse(`A formula cannot read "${key}".`);
    if (holder === 'values' || holder === 'caller' || holder === 'source' || holder === 'target') {
      this.use(holder);
      if (key === undefined) return this.refuse(`What is read of "${holder}" must be written out, as in ${holder}.x.`);
      if (holder === 'values') return this.value(key);
      return holder === 'caller' ? this.caller(key, mayBeMissing) : this.attribute(holder, key);
    }
    if (holder === 'context' && key !== undefined) this.checkAmong(this.place.contextKeys, key, 'context field');
    const object = this.compile(node.object);
    if (key !== undefined) return (scope) => memberOf(object(scope), key);
    const index = this.compile(node.property);
    return (scope) => memberOf(object(scope), index(scope));
  }

  private value(name: string): Run {
    this.checkAmong(this.place.values, name, 'value');
    this.values.add(name);
    return (scope) => scope.value(name);
  }

  private caller(name: string, mayBeMissing: boolean): Run {
    if (mayBeMissing) return (scope) => memberOf(scope.setByCaller, name);
    this.callers.add(name);
    return (scope) => {
      const value = memberOf(scope.setByCaller, name);
      if (value !== undefined) return value;
      throw new MissingInput(`no value was set for "${name}". Pass { setByCaller: { ${name}: … } }.`);
    };
  }

  private attribute(from: Side, attribute: string): Run {
    const key = `${from}.${attribute}`;
    this.checkAmong(this.place.attributes, attribute, 'attribute');
    this.attributes.set(key, { from, attribute });
    return (scope) => scope.attribute(from, attribute, key);
  }

  private call({ callee, arguments: given }: Call): Run {
    const { functions = {} } = this.place;
    const known = [...Object.keys(builtIns), 'curve', ...Object.keys(functions)];
    if (callee.type !== 'Identifier') {
      const hint = callee.type === 'MemberExpression' ? didYouMean(keyOf(callee) ?? '', known) : '';
      return this.refuse(`Only a function's own name can be called.${hint}`);
    }
    const { name } = callee;
    // The game's own comes first, so that a function that a later release adds takes no name from it.
    const supplied = own(functions, name) as ((...args: unknown[]) => unknown) | undefined;
    if (supplied) {
      const args = given.map((each) => this.compile(each));
      this.uses.push(supplied);
      return (scope) => supplied(...args.map((each) => each(scope)));
    }
    if (name === 'curve') return this.curve(given);
    const args = given.map(
      (each, index) => (name === 'hasTag' && index === 0 && this.tags(each)) || this.compile(each),
    );
    const builtIn = own(builtIns, name);
    if (!builtIn) return this.refuse(`Unknown function "${name}".${didYouMean(name, known)}`);
    const { takes, needs, example, run } = builtIn;
    if (needs) this.use(needs, `${name}()`);
    if (args.length < takes[0] || args.length > takes[1])
      this.refuse(
        `"${name}" cannot take ${args.length} argument${args.length === 1 ? '' : 's'}. Call it as in ${example}.`,
      );
    const effect = name === 'stacksOf' || name === 'remainingOf' ? textIn(given[1]) : undefined;
    // With a capital first or a dot, it is taken for a tag.
    if (effect !== undefined && !/^\p{Lu}|\./u.test(effect)) this.checkAmong(this.place.effects, effect, 'effect');
    return (scope) =>
      run(
        args.map((each) => each(scope)),
        scope,
      );
  }

  /** As the first argument of `hasTag`, `cast` and `effect` are sets of tags. */
  private tags(node: Node): Run | undefined {
    const name = node.type === 'Identifier' && node.name;
    if (name !== 'cast' && name !== 'effect') return undefined;
    this.use(name);
    return name === 'cast' ? (scope) => scope.castTags : (scope) => scope.effectTags;
  }

  private curve([row, at, ...rest]: readonly Node[]): Run {
    const name = textIn(row);
    if (name === undefined || rest.length > 0)
      return this.refuse("\"curve\" takes a name in quotes, as in curve('Damage') or curve('Damage', level + 1).");
    const { curves = {} } = this.place;
    const curve = own(curves, name);
    if (!at) this.use('level', `curve('${name}')`);
    const input = at ? this.compile(at) : plainNames.level!;
    if (!curve) return this.refuse(`There is no curve "${name}".${didYouMean(name, Object.keys(curves))}`);
    // As data, so that a curve that is loaded again compares equal.
    this.uses.push({ keys: curve.keys, interpolation: curve.interpolation ?? 'linear' });
    return (scope) => {
      const x = toNumber(input(scope));
      return Number.isNaN(x) ? x : curve.at(x);
    };
  }
}

/** ", with a = 1, b = 0", for an error. */
function showInputs(inputs: ReadonlyMap<string, Run>, scope: Scope): string {
  const shown = [...inputs].flatMap(([path, read]) => {
    try {
      const value = read(scope);
      return `${path} = ${ascStateOf(value)?.label ?? show(value)}`;
    } catch {
      // It is in a branch that was not taken.
      return [];
    }
  });
  return shown.length > 0 ? `, with ${shown.join(', ')}` : '';
}

/** Throws a `FormulaError` with every problem that the formula has. */
export function compileFormula(given: string, place: Place): Formula {
  const text = given.trim().replace(/^=\s*/, '');
  const compiler = new Compiler(place);
  const run = compiler.compile(parse(text));
  const { problems, names, values, callers, attributes, uses, inputs } = compiler;
  if (problems.size > 0) throw new FormulaError(text, [...problems]);

  const culprit = ({ label }: Scope): string => `${label ? `${label}: the` : 'The'} formula "${text}"`;
  function evaluate(scope: Scope, mustBeNumber: boolean): unknown {
    let result;
    try {
      result = run(scope);
    } catch (cause) {
      // A tooltip tells a number that is not known yet from a fault by the error's class.
      const Failure = cause instanceof MissingInput ? MissingInput : Error;
      throw new Failure(`${culprit(scope)} failed: ${messageOf(cause)}`, { cause });
    }
    // -0 becomes 0, which is what a save would make of it.
    if (typeof result === 'number' ? Number.isFinite(result) : !mustBeNumber) return result === 0 ? 0 : result;
    throw new Error(`${culprit(scope)} gave ${show(result)}, not a finite number${showInputs(inputs, scope)}.`);
  }
  return {
    text,
    names,
    values: [...values],
    callers: [...callers],
    attributes,
    uses,
    evaluate: (scope) => evaluate(scope, false),
    evaluateNumber: (scope) => evaluate(scope, true) as number,
  };
}
