import { didYouMean } from '../validation/suggest.js';

/** For each option, the values that it may take, or `'string'` for any text. */
export type OptionRules = Readonly<Record<string, readonly unknown[] | 'string'>>;

/** Throws if an option of the function `owner` is unknown or has a wrong value. Undefined counts as absent. */
export function checkReaderOptions(owner: string, options: unknown, rules: OptionRules): void {
  const names = Object.keys(rules);
  if (typeof options !== 'object' || options === null) {
    throw new Error(`${owner}: the options must be an object, as in { ${names[0]}: … }.`);
  }
  for (const [name, value] of Object.entries(options)) {
    if (!names.includes(name)) throw new Error(`${owner}: unknown option "${name}".${didYouMean(name, names)}`);
    const rule = rules[name]!;
    if (value === undefined || (rule === 'string' ? typeof value === 'string' : rule.includes(value))) continue;
    const wanted = rule === 'string' ? 'a string' : rule.map((choice) => JSON.stringify(choice)).join(' or ');
    throw new Error(`${owner}: the option "${name}" must be ${wanted}.`);
  }
}
