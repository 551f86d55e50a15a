import type { Definition, DefinitionKind } from '../../validation/definition.js';
import { derivedParts, expect, type Patch } from './patch.js';

/**
 * The definitions that renamed ids lead to, an ability's cooldown and charges included. `find` looks among the new
 * definitions. Throws for a new id that none of them has.
 */
export function renamedDefinitions(
  { renames }: Patch,
  find: (kind: DefinitionKind, id: string) => Definition | undefined,
): [oldId: string, definition: Definition][] {
  const tables = [
    ['ability', 'abilities'],
    ['effect', 'effects'],
  ] as const;
  return tables.flatMap(([kind, table]) =>
    Object.entries(renames[table] ?? {}).flatMap(([from, to]): [string, Definition][] => {
      const definition = find(kind, to);
      expect(definition, `renames.${table}.${from} is "${to}", but no ${kind} has that id.`);

      return [
        [from, definition],
        ...derivedParts(definition).map((part): [string, Definition] => [from + part.id.slice(to.length), part]),
      ];
    }),
  );
}
