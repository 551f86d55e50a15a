import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

const coreFolders = 'validation tags kernel api machines effects spatial asc tasks world data';
const core = coreFolders.split(' ').map((name) => `src/${name}/**`);
const hostGlobals = ['Date', 'Promise', 'performance', 'process', 'setTimeout', 'setInterval', 'window', 'document'];

export default defineConfig(
  { ignores: ['**/dist', '**/node_modules', 'coverage', '.scratch'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['**/*.{js,mjs,cjs}'],
    languageOptions: { globals: { console: 'readonly', process: 'readonly', URL: 'readonly', module: 'writable' } },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }] } },
  {
    files: ['src/**'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    // The core is deterministic and runs anywhere.
    files: core,
    rules: {
      'no-restricted-globals': ['error', ...hostGlobals],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
      'no-restricted-syntax': [
        'error',
        { selector: 'Program > VariableDeclaration[kind="let"]', message: 'The core keeps no module state.' },
        { selector: ':function[async=true]', message: 'The core is synchronous.' },
      ],
    },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
