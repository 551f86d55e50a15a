import { readdirSync } from 'node:fs';
import { StateMachine, type AnyStateMachine } from 'xstate';
import type { Lifecycle } from '../../src/machines/lifecycle-table.js';

const folder = new URL('../../src/machines/', import.meta.url);
const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
const modules: object[] = await Promise.all(files.map((file) => import(/* @vite-ignore */ new URL(file, folder).href)));
const exported = modules.flatMap(Object.entries);

/** What src/machines exports, by name: the charts that XState interprets, and those that run from tables. */
export const charts: [string, AnyStateMachine][] = exported.filter(([, value]) => value instanceof StateMachine);
export const lifecycles: [string, Lifecycle][] = exported.filter(([, value]) => value?.chart instanceof StateMachine);
