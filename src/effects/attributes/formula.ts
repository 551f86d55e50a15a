import type { ModifierOp } from '../../api/attribute-types.js';

export interface Term {
  readonly op: ModifierOp;
  readonly channel: number;
  readonly magnitude: number;
}

const divisor = (value: number): number => (Math.abs(value) < 1e-8 ? 1 : value);

/** What some modifiers of one channel add up to. */
export class Sums {
  add = 0;
  compound = 1;
  addFinal = 0;
  override: number | undefined = undefined;
  multiply: number;
  divide: number;

  /** The additive factors start from 1 for a whole channel, and from 0 for a part that will be merged into one. */
  constructor(start: 0 | 1) {
    this.multiply = this.divide = start;
  }

  take({ op, magnitude }: Term): void {
    if (op === 'add') this.add += magnitude;
    else if (op === 'multiplyAdditive') this.multiply += magnitude - 1;
    else if (op === 'divideAdditive') this.divide += magnitude - 1;
    else if (op === 'multiplyCompound') this.compound *= magnitude;
    else if (op === 'addFinal') this.addFinal += magnitude;
    else this.override ??= magnitude;
  }

  merge(part: Sums): void {
    this.add += part.add;
    this.multiply += part.multiply;
    this.divide += part.divide;
    this.compound *= part.compound;
    this.addFinal += part.addFinal;
    this.override ??= part.override;
  }

  appliedTo(value: number): number {
    return (
      this.override ?? (((value + this.add) * this.multiply) / divisor(this.divide)) * this.compound + this.addFinal
    );
  }
}

/** Works out the value that held modifiers make of a base. They come sorted by channel, and each channel feeds the next. */
export class Evaluation {
  private current: number | undefined = undefined;
  private sums: Sums | undefined = undefined;

  constructor(private value: number) {}

  /** The sums that the next modifiers go into. */
  channel(channel: number): Sums {
    if (channel !== this.current) [this.value, this.current, this.sums] = [this.result(), channel, new Sums(1)];
    return this.sums!;
  }

  result(): number {
    return this.sums ? this.sums.appliedTo(this.value) : this.value;
  }
}

export function evaluate(base: number, terms: readonly Term[]): number {
  const evaluation = new Evaluation(base);
  for (const term of terms) evaluation.channel(term.channel).take(term);
  return evaluation.result();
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
