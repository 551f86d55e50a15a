// A formula's text as a tree. jsep's configuration is global, so it is left alone, and the compiler refuses what it does not want.
import jsep from 'jsep';
import { messageOf } from '../../validation/checks.js';

export const LENGTH_LIMIT = 1000;
export const NESTING_LIMIT = 64;

export interface Call {
  readonly type: 'CallExpression';
  readonly callee: Node;
  readonly arguments: readonly Node[];
}

export interface Member {
  readonly type: 'MemberExpression';
  readonly object: Node;
  readonly property: Node;
  readonly computed: boolean;
}

export interface Binary {
  readonly type: 'BinaryExpression';
  readonly operator: string;
  readonly left: Node;
  readonly right: Node;
}

export type Node =
  | Call
  | Member
  | Binary
  | { readonly type: 'Literal'; readonly value: unknown }
  | { readonly type: 'Identifier'; readonly name: string }
  | { readonly type: 'UnaryExpression'; readonly operator: string; readonly argument: Node }
  | { readonly type: 'ConditionalExpression'; readonly test: Node; readonly consequent: Node; readonly alternate: Node }
  | { readonly type: 'Compound' | 'SequenceExpression' | 'ArrayExpression' | 'ThisExpression' };

/** A formula that cannot be compiled. Each problem is a sentence that names no owner or path. */
export class FormulaError extends Error {
  constructor(
    text: string,
    readonly problems: string[],
  ) {
    super(`The formula "${text.length > 80 ? `${text.slice(0, 80)}…` : text}": ${problems.join(' ')}`);
  }
}

export function parse(text: string): Node {
  if (text === '') throw new FormulaError(text, ['The formula is empty.']);
  if (text.length > LENGTH_LIMIT)
    throw new FormulaError(text, [`A formula has at most ${LENGTH_LIMIT} characters, not ${text.length}.`]);
  try {
    return jsep(text) as unknown as Node;
  } catch (error) {
    const hint = /(?<![=!<>])=(?!=)/.test(text) ? ' To compare, write "==".' : '';
    throw new FormulaError(text, [`The formula cannot be read: ${messageOf(error)}.${hint}`]);
  }
}

export const textIn = (node: Node | undefined): string | undefined =>
  node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;

/** The `b` of `a.b` or `a['b']`. */
export const keyOf = ({ computed, property }: Member): string | undefined =>
  !computed && property.type === 'Identifier' ? property.name : textIn(property);

/** `a.b.c` as text, if the node is no more than that. */
export function pathOf(node: Node): string | undefined {
  if (node.type === 'Identifier') return node.name;
  if (node.type !== 'MemberExpression') return undefined;
  const [holder, key] = [pathOf(node.object), keyOf(node)];
  return holder && key && `${holder}.${key}`;
}
