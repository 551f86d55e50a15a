import type { EffectData, EffectResult } from '../../api/effect-types.js';

type Amounts = Record<string, number>;

function added(amounts: Amounts | undefined, name: string, amount: number): Amounts {
  if (!amounts) return { [name]: amount };
  return { ...amounts, [name]: Object.hasOwn(amounts, name) ? amounts[name]! + amount : amount };
}

/** Adds up what the executed modifiers of one application came to. */
export class Outcome {
  private changes: Amounts | undefined = undefined;
  private absorbed: Amounts | undefined = undefined;

  /** A cost is `owed`, and passes shields. */
  constructor(readonly owed: boolean) {}

  add(attribute: string, change: number, absorbed: number): void {
    this.changes = added(this.changes, attribute, change);
    if (absorbed > 0) this.absorbed = added(this.absorbed, attribute, absorbed);
  }

  toResult(handle: number, data: EffectData | undefined): EffectResult {
    const result: { ok: true; handle: number; absorbed?: Amounts; data?: EffectData } = { ok: true, handle };
    if (this.absorbed) result.absorbed = this.absorbed;
    if (data) result.data = data;
    // Not enumerable, because games written before it compare a result with `{ ok, handle }`.
    return this.changes ? Object.defineProperty(result, 'changes', { value: this.changes }) : result;
  }
}

/** The result of an instant effect that changed one attribute. It is frozen, so that every such hit can share it. */
export function resultOfChange(attribute: string, change: number): EffectResult {
  const outcome = new Outcome(false);
  outcome.add(attribute, change, 0);
  const result = outcome.toResult(0, undefined);
  Object.freeze(result.changes);
  return Object.freeze(result);
}
