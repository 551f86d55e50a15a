import type { ELK } from 'elkjs/lib/elk-api.js';

/** Loads elkjs, which is large, when the first chart is drawn. */
export async function loadLayoutEngine(): Promise<ELK> {
  const { default: Engine } = await import('elkjs/lib/elk.bundled.js');
  return new (Engine as unknown as new () => ELK)();
}
