import { Attribute } from '../../effects/attributes/attribute.js';
import { addAttributeSets, removeAttributeSets } from '../../effects/attributes/attribute-sets.js';
import type { AttributeSetRules } from '../../effects/attributes/define-attributes.js';
import { placeTerms } from '../../effects/held-modifiers.js';
import type { AttributeName } from '../../validation/register.js';
import type { ClientState } from './client-state.js';
import type { Replica } from './replica.js';

/** Gives an ASC those of the server's sets that the client knows, and takes away those that the server has taken. */
function fitSets({ world, agreement }: ClientState, replica: Replica): void {
  const { asc, header } = replica;
  const listed = header.sets.flatMap(([id]) =>
    world.definitions.has('attributes', id) ? world.definition<AttributeSetRules>('attributes', id) : [],
  );
  // A set that a patch of the server's has replaced stays until the client is patched too, since its code still reads it.
  const kept = replica.sets.map((set) => world.current(set)).filter((set) => !listed.includes(set));
  const revoked = kept.filter((set) => !agreement.isOnlyOurs(set));
  // A set that stayed only as a bound may have been granted again.
  for (const set of listed) if (asc.attributeSets.get(set) === 0) asc.attributeSets.set(set, 1);
  removeAttributeSets(asc, revoked);
  const isTaken = (name: string): boolean => [...asc.attributeSets.keys()].some((set) => set.attributes.has(name));
  const added = listed.filter((set) => !asc.attributeSets.has(set) && !set.names.some(isTaken));
  for (const name of added.flatMap(({ names }) => names)) asc.attributes.delete(name);
  addAttributeSets(asc, added);
  replica.sets = [...listed, ...kept].filter((set) => asc.attributeSets.has(set));
}

/** Gives an ASC the attributes that the server's header names. One that is in none of the client's sets is a plain number. */
export function fitAttributes(client: ClientState, replica: Replica): void {
  const { asc, header } = replica;
  const { attributes } = asc;
  fitSets(client, replica);
  const visible = new Set(header.sets.flatMap(([, names]) => names));
  const defined = new Set<string>();
  for (const set of asc.attributeSets.keys())
    for (const [name, rules] of set.attributes) {
      defined.add(name);
      // Bounds that are not the server's would clamp the server's values.
      const unbounded = client.agreement.differs(set) && { ...rules, min: undefined, max: undefined };
      attributes.get(name)!.adopt(name as AttributeName, unbounded || rules);
    }
  for (const name of [...attributes.keys()]) if (!defined.has(name) && !visible.has(name)) attributes.delete(name);
  for (const name of visible) {
    if (attributes.has(name)) continue;
    attributes.set(name, new Attribute(asc, name as AttributeName, { base: 0 }));
  }
  for (const attribute of attributes.values()) {
    // A bound that the client is not told of would clamp by its starting value.
    [attribute.minFrom, attribute.maxFrom] = [attribute.rules.min, attribute.rules.max].map((bound) =>
      typeof bound === 'string' && visible.has(bound) ? attributes.get(bound) : undefined,
    );
    for (const bound of [attribute.minFrom, attribute.maxFrom]) if (bound) (bound.bounds ??= []).push(attribute);
    attribute.terms = undefined;
  }
  for (const effect of asc.effects.values()) placeTerms(effect);
  asc.world.touch(asc);
}
