import { runInThisContext } from 'node:vm';
import { describe, expect, it } from 'vitest';
import { createWorld, defineAbility, defineAttributes, defineEffect, describeAbility, formula } from 'xstate-abilities';
import type { FormulaOptions } from 'xstate-abilities';

const world = createWorld({ seed: 16 });
const stats = defineAttributes({ power: 50, zero: 0, out: 0 });
const hero = world.createAsc({ id: 'hero', attributes: [stats], avatar: { position: { x: 0, y: 0 } } });
const foe = world.createAsc({ id: 'foe', attributes: [stats], avatar: { position: { x: 3, y: 4 } } });

function valueOf(text: string, level = 1, options?: FormulaOptions): number | undefined {
  const ability = defineAbility({ id: 'probe', values: { x: formula(text, options) } });
  return describeAbility(hero, ability, { level, target: foe }).values['x'];
}

function withData(text: string, data: object): number {
  const modifiers = [{ attribute: 'out', op: 'override', magnitude: formula(text) }] as const;
  foe.applyEffect(defineEffect({ id: 'probe', modifiers }), { source: hero, data: data as never });
  return foe.getAttribute('out');
}

const pick = <T>(items: readonly T[]): T => items[Math.floor(world.random() * items.length)]!;

describe('the formula language', () => {
  it.each([
    ['=1 + 2 * 3', 7],
    ['clamp(source.power, 0, 20) + min(3, 1, 2) + max(1, 4)', 25],
    ['floor(1.5) + ceil(1.5) + round(2.5) + abs(-4)', 10],
    ['pow(2, 10) + pow(2, -2) + pow(9, 0.5)', 1027.25],
    ['pow(1.1, 3)', 1.1 * (1.1 * 1.1)],
    ['caller.bonus ?? 7', 7],
    ["source['power'] + (target == 'foe') + (source == target)", 51],
    ['distance(source, target) + positionOf(target).y', 9],
    ["hasTag(null, 'A') + stacksOf('nobody', 'A') + remainingOf(null, 'A') + countOf(null)", 0],
  ])('works %s out as %d', (text, expected) => expect(valueOf(text)).toBe(expected));

  it('picks a rank by level, and holds the first and the last', () => {
    expect([0, 1, 2.9, 3, 9].map((level) => valueOf('rank(80, 120, 160)', level))).toEqual([80, 80, 120, 160, 160]);
  });

  it("reads curves and calls the game's functions", () => {
    const options = {
      curves: {
        Row: {
          keys: [
            [1, 10],
            [3, 30],
          ],
        },
      },
      functions: { twice: (n: number) => 2 * n },
    } as const;
    expect(valueOf("curve('Row') + twice(curve('Row', 3))", 2, options)).toBe(80);
  });

  it('takes target data and ids for an ASC', () => {
    const data = { hit: [{ kind: 'actors', ids: ['foe', 'hero'] }], at: { x: 3, y: 0 } };
    expect(
      withData(
        'countOf(data.hit) * 100 + distance(data.hit, data.at) * 10 + distance(data.hit[0].ids[1], data.at)',
        data,
      ),
    ).toBe(243);
  });

  it.each([
    ['power * 2', 'For an attribute, write "source.power".'],
    ['levle', 'Did you mean "level"?'],
    ['flor(1) + sorce.power', /Did you mean "floor"\?.*Did you mean "source"\?/],
    ['Math.floor(1)', 'Did you mean "floor"?'],
    ['2 ^ 3', 'Did you mean "pow(a, b)"?'],
    ['level = 1', 'To compare, write "==".'],
    ['2 level', 'Is an operator missing?'],
    ['clamp(1)', 'Call it as in clamp(x, least, most).'],
    ['random()', '"random()" cannot be used in a magnitude.'],
    ['event.x', '"event" cannot be used in a magnitude.'],
    ["curve('Row')", 'There is no curve "Row".'],
    ['data.constructor', 'cannot read "constructor"'],
    ['toString(1)', 'Unknown function "toString"'],
    ['globalThis', 'Unknown name'],
    ['1+'.repeat(500) + '1', 'at most 1000 characters'],
    ['-'.repeat(900) + '1', 'nests at most 64 deep'],
  ])('explains mistake %#', (text, message) => expect(() => formula(text)).toThrow(message));

  it('reads only own data, and of a definition only its id, tags and meta', () => {
    for (const path of [
      "data['__pro' + 'to__']",
      'data.toString',
      'data.list.map',
      'data.text.length',
      'effect.modifiers',
    ])
      expect(withData(`${path} ?? 5`, { list: [], text: 'abc' })).toBe(5);
    expect(withData("effect.id == 'probe' ? data.list.length : 0", { list: [1, 2] })).toBe(2);
  });

  it('names the formula and its values when the result is not finite', () => {
    expect(() => valueOf('source.power / source.zero')).toThrow(
      'Ability "probe": the formula "source.power / source.zero" gave Infinity, not a finite number, with source.power = 50, source.zero = 0.',
    );
  });

  it("agrees with JavaScript's own arithmetic", () => {
    const operators = ['+', '-', '*', '/', '%', '<', '<=', '>', '>=', '==', '!=', '===', '!==', '&&', '||'];
    const expression = (depth: number): string => {
      if (depth === 0) return pick(['0', '1', '2', '7', '0.1', '2.5', '1e3', 'true']);
      const next = (): string => expression(depth - 1);
      const binary = (): string => `${next()} ${pick(operators)} ${next()}`;
      return pick([
        binary,
        binary,
        binary,
        () => `(${next()})`,
        () => `${pick(['-', '!'])} ${next()}`,
        () => `${next()} ? ${next()} : ${next()}`,
      ])();
    };
    for (let run = 0; run < 1000; run++) {
      const text = `+(${expression(4)})`;
      const expected = runInThisContext(text) as number;
      if (Number.isFinite(expected)) expect(valueOf(text), text).toBe(expected + 0);
      else expect(() => valueOf(text), text).toThrow('not a finite number');
    }
  });

  it('gives a finite number or an error that names its cause, for any run of tokens', () => {
    const atoms = "1|0|level|source|target.power|data|data.list|effect|cast|caller.x|null|'A'|''|this|[1]".split('|');
    const calls = 'min pow rank hasTag stacksOf remainingOf distance positionOf countOf curve'.split(' ');
    const joints = '+ / ?? == < . , ? : ( ) [ ] ; ** ?.'.split(' ');
    const piece = (): string =>
      pick([pick(atoms), `${pick(calls)}(${pick(atoms)})`, `${pick(calls)}(${pick(atoms)}, ${pick(atoms)})`]);
    let worked = 0;
    for (let run = 0; run < 5000; run++) {
      const text = pick([piece(), piece() + pick(joints) + piece(), piece() + pick(joints) + piece() + pick(joints)]);
      let outcome: unknown;
      try {
        outcome = withData(text, { list: [null, 1] });
      } catch (error) {
        outcome = error;
      }
      if (outcome instanceof Error) {
        expect(outcome.message, text).toMatch(/he formula "|no value was set|has no attribute/);
        expect(outcome.cause, text).not.toBeInstanceOf(TypeError);
      } else worked += Number(Number.isFinite(outcome));
    }
    expect(worked).toBeGreaterThan(200);
  });
});
