import Api, { type ELK } from 'elkjs/lib/elk-api.js';

/** Runs elkjs in a worker made from its script's text, which works wherever a game's bundler puts the viewer. */
export function startLayoutWorker(script: string): Pick<ELK, 'layout'> {
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
  const refusal = new Promise<never>((_, reject) => {
    worker.onerror = () =>
      reject(new Error(`its worker did not start. The page's security policy must allow "worker-src blob:".`));
  });
  const elk = new (Api as unknown as new (options: object) => ELK)({ workerFactory: () => worker });
  return { layout: (graph) => Promise.race([elk.layout(graph), refusal]) };
}
