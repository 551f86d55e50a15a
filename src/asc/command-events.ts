// A command can be a call of a method or an event for the ASC's actor. These turn one into the other.
import type { AnyEventObject } from 'xstate';
import { commandFields, isCommand, type CommandName } from '../api/asc-commands.js';
import { fail, isObject } from '../validation/checks.js';
import { isDefinition, type DefinitionKind } from '../validation/definition.js';
import { didYouMean } from '../validation/suggest.js';
import type { AscState } from './state/asc-state.js';

const definitionFields: Readonly<Record<string, DefinitionKind>> = {
  ability: 'ability',
  effect: 'effect',
  set: 'abilitySet',
};
const ascFields = ['source', 'instigator', 'target'];

/** A call as the event that equals it, with an id for each definition. */
export function eventOf(type: CommandName, args: readonly unknown[]): AnyEventObject {
  const event: AnyEventObject = { type };
  const named = (value: unknown): unknown => (isDefinition(value) ? value.id : value);
  commandFields[type].forEach((name, index) => {
    const value = args[index];
    event[name] = name === 'effect' && Array.isArray(value) ? value.map(named) : named(value);
  });
  return event;
}

/** What JSON has left of a definition counts as its id. A real definition is frozen, which tells the two apart. */
function idIfCopied(kind: DefinitionKind, given: unknown): unknown {
  return isObject(given) && given['kind'] === kind && !Object.isFrozen(given) ? given['id'] : given;
}

/** An id becomes the definition. An ASC's own abilities come before the world's. */
function findDefinition(asc: AscState, kind: DefinitionKind, given: unknown): unknown {
  if (kind === 'effect' && Array.isArray(given)) return given.map((part) => findDefinition(asc, kind, part));
  const id = idIfCopied(kind, given);
  if (typeof id !== 'string') return given;
  const granted = kind === 'ability' ? asc.specs.find(({ rules }) => rules.id === id) : undefined;
  return granted?.rules ?? asc.world.definition(kind, id);
}

/** In options, a payload or a query, an id, or the `{ asc }` that JSON makes of an ASC, becomes that ASC. */
function resolveFields(asc: AscState, given: unknown): unknown {
  if (!isObject(given)) return given;
  const found = { ...given };
  for (const name of ascFields) {
    const value = given[name];
    const id = isObject(value) && typeof value['asc'] === 'string' ? value['asc'] : value;
    if (typeof id === 'string') found[name] = asc.world.find(id)?.api ?? id;
  }
  if (given['payload']) found['payload'] = resolveFields(asc, given['payload']);
  if (given['effect']) found['effect'] = idIfCopied('effect', given['effect']);
  return found;
}

/** The call that an event stands for. Throws for an unknown command, field or id. */
export function callOf(asc: AscState, { type, ...given }: AnyEventObject): [name: CommandName, ...args: unknown[]] {
  if (!isCommand(type)) fail(asc.label, `unknown command "${type}".${didYouMean(type, Object.keys(commandFields))}`);
  const fields: readonly string[] = commandFields[type];
  const stray = Object.keys(given).find((name) => !fields.includes(name));
  if (stray)
    fail(asc.label, `the command "${type}" has no field "${stray}". It takes: ${fields.join(', ') || 'none'}.`);
  const args = fields.map((name) => {
    const kind = definitionFields[name];
    if (kind) return findDefinition(asc, kind, given[name]);
    return name === 'options' || name === 'payload' || name === 'query' ? resolveFields(asc, given[name]) : given[name];
  });
  return [type, ...args];
}
