// For Node. The page gets the same files from Vite, in rule-files.ts.
import { readdirSync, readFileSync } from 'node:fs';
import { parseRules, type Rules } from './rules.js';

const folder = new URL('../rules/', import.meta.url);

export function readRuleFiles(): Record<string, string> {
  const names = readdirSync(folder).filter((name) => name.endsWith('.yaml'));
  return Object.fromEntries(names.map((name) => [`rules/${name}`, readFileSync(new URL(name, folder), 'utf8')]));
}

export const readRules = (): Rules => parseRules(readRuleFiles());
