// The held modifiers of one attribute, in the order in which they are combined: by channel, then by the age of the effect.
// They are kept in a treap that is never changed in place, so a plan can be tried out on a copy, and one more modifier among
// thousands costs a few steps. Its shape depends only on what it holds, so a restored world adds up in the same order.
import type { ActiveEffect } from '../active-effect.js';
import { Evaluation, Sums, type Term } from './formula.js';

/** A lasting effect's modifier on one attribute. */
export interface HeldTerm extends Term {
  readonly effect: ActiveEffect;
  /** Its place among the effect's modifiers. */
  readonly index: number;
}

type Place = Pick<HeldTerm, 'channel' | 'effect' | 'index'>;

interface Node {
  readonly term: HeldTerm;
  readonly left: Terms;
  readonly right: Terms;
  readonly size: number;
  /** The first and the last channel in it. */
  readonly first: number;
  readonly last: number;
  /** What a large node's terms add up to, once that has been asked. */
  sums: Sums | undefined;
}

export type Terms = Node | undefined;

/** Up to this many terms are added up one by one. Beyond it, partial sums are kept, which may differ in the last bit. */
const FEW = 64;

const compare = (a: Place, b: Place): number =>
  a.channel - b.channel || a.effect.handle - b.effect.handle || a.index - b.index;

function priority({ term: { effect, index } }: Node): number {
  const mixed = Math.imul(effect.handle ^ (index << 20), 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
}

function node(term: HeldTerm, left: Terms, right: Terms): Node {
  const size = 1 + (left?.size ?? 0) + (right?.size ?? 0);
  return {
    term,
    left,
    right,
    size,
    first: left?.first ?? term.channel,
    last: right?.last ?? term.channel,
    sums: undefined,
  };
}

function join(left: Terms, right: Terms): Terms {
  if (!left || !right) return left ?? right;
  return priority(left) >= priority(right)
    ? node(left.term, left.left, join(left.right, right))
    : node(right.term, join(left, right.left), right.right);
}

/** The terms before a place, or those after it. */
function side(terms: Terms, place: Place, sign: -1 | 1): Terms {
  if (!terms) return undefined;
  const { term, left, right } = terms;
  if (compare(term, place) * sign <= 0) return side(sign < 0 ? left : right, place, sign);
  return sign < 0 ? node(term, left, side(right, place, sign)) : node(term, side(left, place, sign), right);
}

/** The terms with another at one place, or with none there. */
export function withTerm(terms: Terms, place: Place, term: HeldTerm | undefined): Terms {
  return join(join(side(terms, place, -1), term && node(term, undefined, undefined)), side(terms, place, 1));
}

export function listTerms(terms: Terms, list: HeldTerm[] = []): HeldTerm[] {
  if (!terms) return list;
  listTerms(terms.left, list).push(terms.term);
  return listTerms(terms.right, list);
}

function sumsOf(terms: Node): Sums {
  if (terms.sums) return terms.sums;
  const sums = new Sums(0);
  if (terms.left) sums.merge(sumsOf(terms.left));
  sums.take(terms.term);
  if (terms.right) sums.merge(sumsOf(terms.right));
  return (terms.sums = sums);
}

function feed(evaluation: Evaluation, terms: Terms, inBulk: boolean): void {
  if (!terms) return;
  if (inBulk && terms.first === terms.last) return evaluation.channel(terms.first).merge(sumsOf(terms));
  feed(evaluation, terms.left, inBulk);
  evaluation.channel(terms.term.channel).take(terms.term);
  feed(evaluation, terms.right, inBulk);
}

/** The value that the terms make of a base. */
export function evaluateTerms(base: number, terms: NonNullable<Terms>): number {
  const evaluation = new Evaluation(base);
  feed(evaluation, terms, terms.size > FEW);
  return evaluation.result();
}
