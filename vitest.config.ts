import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = fileURLToPath(new URL('./src', import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^xstate-abilities$/, replacement: `${source}/index.ts` },
      { find: /^xstate-abilities\/(.+)$/, replacement: `${source}/$1/index.ts` },
    ],
  },
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/browser/**', 'test/**/*.long.test.ts', '**/node_modules/**'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The library keeps no module state, so test files can share a worker.
    isolate: false,
    maxWorkers: '100%',
    coverage: { include: ['src/**'] },
  },
});
