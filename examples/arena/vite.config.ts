import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const repository = fileURLToPath(new URL('../..', import.meta.url));

export default defineConfig({
  // A game that installs the library needs no alias. This one runs its source, and shares the repository's XState.
  resolve: {
    alias: [
      { find: /^xstate-abilities$/, replacement: `${repository}src/index.ts` },
      { find: /^xstate-abilities\/(.+)$/, replacement: `${repository}src/$1/index.ts` },
    ],
  },
  server: { host: '127.0.0.1', fs: { allow: [repository] } },
});
