// The tests that take a quarter of a minute or more, which `npm test` leaves out.
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import base from '../vitest.config.js';

export default defineConfig({
  ...base,
  root: fileURLToPath(new URL('..', import.meta.url)),
  test: { ...base.test, include: ['test/**/*.long.test.ts'], exclude: ['**/node_modules/**'] },
});
