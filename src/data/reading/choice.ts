// A name that is built in or comes from `known`, and data whose shape depends on that name.
import { text } from '../../validation/checks.js';
import { didYouMean } from '../../validation/suggest.js';
import type { Cursor } from './cursor.js';
import type { Schema } from './description.js';
import { lookUp } from './known.js';

type Option = 'actions' | 'guards' | 'tasks' | 'targeters' | 'executions';

/** Finds a name among the game's own or the built-in ones. The game's come first, so that a later release takes none from it. */
export function choose<BuiltIn>(
  option: Option,
  builtIns: Readonly<Record<string, BuiltIn>>,
  value: unknown,
  at: Cursor,
): { name: string; builtIn?: BuiltIn; own?: unknown } | undefined {
  const name = at.check(text, value);
  if (name === undefined) return undefined;
  const table: Readonly<Record<string, unknown>> = at.catalog.known[option] ?? {};
  const own = lookUp(table, name);
  if (own) at.setting.uses?.push(() => own);
  const builtIn = own ? undefined : lookUp(builtIns, name);
  if (own ?? builtIn) return { name, builtIn, own };
  const hint =
    didYouMean(name, [...Object.keys(builtIns), ...Object.keys(table)]) ||
    (option === 'guards' && /\W/.test(name) ? ' A formula starts with "=".' : ` Pass it in the option "${option}".`);
  return at.mistake(`names the unknown ${option.slice(0, -1)} "${name}".${hint}`);
}

/** Offers the built-in names with their sentences, and allows any other. */
export const namesSchema = (builtIns: Readonly<Record<string, { readonly about: string }>>): Schema => ({
  anyOf: [
    ...Object.entries(builtIns).map(([name, { about }]) => ({ const: name, description: about })),
    { type: 'string', minLength: 1 },
  ],
});

/** What an object must be like when its field `key` has this name. */
export const caseSchema = (key: string, name: string, schema: Schema): Schema => ({
  if: { type: 'object', properties: { [key]: { const: name } }, required: [key] },
  then: schema,
});
