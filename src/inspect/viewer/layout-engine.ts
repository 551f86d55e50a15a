import type { ELK } from 'elkjs/lib/elk-api.js';

/**
 * Loads elkjs, which is large, when the first chart is drawn. Only a viewer that runs from source uses this: the bundle
 * has `layout-worker.ts` in its place, which needs an import of text that no two bundlers spell alike.
 */
export async function loadLayoutEngine(): Promise<Pick<ELK, 'layout'>> {
  const { default: Engine } = await import('elkjs/lib/elk.bundled.js');
  return new (Engine as unknown as new () => ELK)();
}
