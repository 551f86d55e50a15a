import type { ModifierOp } from '../../api/attribute-types.js';

export interface Term {
  readonly op: ModifierOp;
  readonly channel: number;
  readonly magnitude: number;
}

const divisor = (value: number): number => (Math.abs(value) < 1e-8 ? 1 : value);

/** The value that held modifiers make of a base. They come sorted by channel, and oldest first within one. */
export function evaluate(base: number, terms: readonly Term[]): number {
  let value = base;
  for (let i = 0; i < terms.length;) {
    const { channel } = terms[i]!;
    let add = 0;
    let multiply = 1;
    let divide = 1;
    let compound = 1;
    let addFinal = 0;
    let override: number | undefined;
    for (; i < terms.length && terms[i]!.channel === channel; i++) {
      const { op, magnitude } = terms[i]!;
      if (op === 'add') add += magnitude;
      else if (op === 'multiplyAdditive') multiply += magnitude - 1;
      else if (op === 'divideAdditive') divide += magnitude - 1;
      else if (op === 'multiplyCompound') compound *= magnitude;
      else if (op === 'addFinal') addFinal += magnitude;
      else override ??= magnitude;
    }
    value = override ?? (((value + add) * multiply) / divisor(divide)) * compound + addFinal;
  }
  return value;
}

/** The base after one executed modifier. */
export function execute(base: number, op: ModifierOp, magnitude: number): number {
  if (op === 'add' || op === 'addFinal') return base + magnitude;
  if (op === 'override') return magnitude;
  return op === 'divideAdditive' ? base / divisor(magnitude) : base * magnitude;
}

export function scaleByStacks(op: ModifierOp, magnitude: number, stacks: number): number {
  if (stacks === 1 || op === 'override') return magnitude;
  if (op === 'add' || op === 'addFinal') return magnitude * stacks;
  return op === 'multiplyCompound' ? magnitude ** stacks : 1 + (magnitude - 1) * stacks;
}

/** How far a term pulls the value down: above 0 for a penalty. */
function penalty({ op, magnitude }: Term): number {
  if (op === 'add' || op === 'addFinal') return -magnitude;
  return op === 'override' ? 0 : op === 'divideAdditive' ? magnitude - 1 : 1 - magnitude;
}

/** Keeps every bonus, and of the penalties only the strongest of each operation in each channel. */
export function strongestPenalty<T extends Term>(terms: readonly T[]): T[] {
  const strongest = new Map<string, T>();
  const group = (term: T): string => term.op + term.channel;
  for (const term of terms) {
    const rival = strongest.get(group(term));
    if (penalty(term) > (rival ? penalty(rival) : 0)) strongest.set(group(term), term);
  }
  return terms.filter((term) => penalty(term) <= 0 || strongest.get(group(term)) === term);
}
