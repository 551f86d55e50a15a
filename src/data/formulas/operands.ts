// What a formula can do with a value. Nothing here calls a value's methods or getters, or looks at what it inherits.
import { targetIds, targetPoint, type TargetData, type Vector } from '../../api/target-data.js';
import type { World } from '../../api/world-types.js';
import { ascStateOf } from '../../asc/asc-api.js';
import type { AscState } from '../../asc/state/asc-state.js';
import { attributeOf } from '../../effects/attributes/attribute.js';
import { copyOf } from '../../spatial/vector.js';
import { isObject } from '../../validation/checks.js';
import { isDefinition } from '../../validation/definition.js';

/** The longest text that `+` may make, so that a chart that doubles one again and again cannot fill the memory. */
const TEXT_LIMIT = 1000;

const definitionMembers: readonly unknown[] = ['id', 'tags', 'meta'];

/** An ASC's attribute, a definition's `id`, `tags` or `meta`, or a field of plain data. Anything else is undefined. */
export function memberOf(holder: unknown, key: unknown): unknown {
  if (typeof holder !== 'object' || holder === null || (typeof key !== 'string' && typeof key !== 'number'))
    return undefined;
  const prototype: unknown = Object.getPrototypeOf(holder);
  if (prototype !== Object.prototype && prototype !== Array.prototype && prototype !== null) {
    const asc = ascStateOf(holder);
    return asc && attributeOf(asc, String(key)).current;
  }
  if (isDefinition(holder) && !definitionMembers.includes(key)) return undefined;
  const value: unknown = Object.getOwnPropertyDescriptor(holder, key)?.value;
  return typeof value === 'function' ? undefined : value;
}

/** A value for JavaScript's operators, which would call an object's `valueOf`. They are typed for numbers, and take any primitive. */
export const primitive = (value: unknown): number =>
  (typeof value === 'object' && value !== null) || typeof value === 'function' ? NaN : (value as number);

export const toNumber = (value: unknown): number => (typeof value === 'number' ? value : Number(primitive(value)));

function add(a: unknown, b: unknown): unknown {
  const sum: unknown = primitive(a) + primitive(b);
  if (typeof sum === 'string' && sum.length > TEXT_LIMIT)
    throw new Error(`it makes a text of more than ${TEXT_LIMIT} characters.`);
  return sum;
}

/** An ASC equals its id, since target data and saved events name ASCs by id. */
function equal(a: unknown, b: unknown): boolean {
  return a === b || primitive(ascStateOf(a)?.id ?? a) == primitive(ascStateOf(b)?.id ?? b);
}

export const binaryOperators: ReadonlyMap<string, (a: unknown, b: unknown) => unknown> = new Map<
  string,
  (a: unknown, b: unknown) => unknown
>([
  ['+', add],
  ['-', (a, b) => toNumber(a) - toNumber(b)],
  ['*', (a, b) => toNumber(a) * toNumber(b)],
  ['/', (a, b) => toNumber(a) / toNumber(b)],
  ['%', (a, b) => toNumber(a) % toNumber(b)],
  ['<', (a, b) => primitive(a) < primitive(b)],
  ['<=', (a, b) => primitive(a) <= primitive(b)],
  ['>', (a, b) => primitive(a) > primitive(b)],
  ['>=', (a, b) => primitive(a) >= primitive(b)],
  ['==', equal],
  ['!=', (a, b) => !equal(a, b)],
  ['===', (a, b) => a === b],
  ['!==', (a, b) => a !== b],
]);

export const isTargetData = (value: unknown): value is TargetData =>
  Array.isArray(value) && value.every((each) => isObject(each) && typeof each['kind'] === 'string');

/** The ASC that a "who" stands for: an ASC, an id, or the first of target data or of a list. */
export function whoIs(who: unknown, world: World): AscState | undefined {
  const first: unknown = isTargetData(who) ? targetIds(who)[0] : Array.isArray(who) ? who[0] : who;
  return ascStateOf(typeof first === 'string' ? world.getAsc(first) : first);
}

const isPoint = (value: unknown): value is Vector =>
  typeof memberOf(value, 'x') === 'number' && typeof memberOf(value, 'y') === 'number';

/** The point that target data names, a point itself, or else where a "who" stands. */
export function placeOf(what: unknown, world: World): Vector | undefined {
  const point = isTargetData(what) ? targetPoint(what) : !ascStateOf(what) && isPoint(what) ? what : undefined;
  if (point) return point;
  const asc = whoIs(what, world);
  return asc && copyOf(world.spatial.positionOf(asc.api));
}
