// What a client uses where it lacks the server's definition: one that was never listed, or one from the other side of a patch.
import type { EffectConfig } from '../../../api/effect-types.js';
import { defineAbility } from '../../../asc/authoring/define-ability.js';
import type { AbilityRules } from '../../../asc/state/ability-rules.js';
import { compileEffect } from '../../../effects/definition/define-effect.js';
import type { EffectRules } from '../../../effects/definition/effect-rules.js';
import type { Tag, TagTable } from '../../../tags/tag-table.js';
import { replaceDefinition } from '../../../world/definitions.js';
import { outlineOf, type EffectOutline } from '../../entries.js';
import type { ClientState } from '../client-state.js';
import type { Replica } from '../replica.js';

/** A tag that the server has named, under the name that this client has for it. It need not be in the client's list. */
export const serverTag = (tags: TagTable, name: string): Tag => tags.find(name) ?? tags.declare(name);

const standInAbilities = new WeakSet<AbilityRules>();

export const isStandIn = (rules: AbilityRules): boolean => standInAbilities.has(rules);

/** An ability that the client does not know can still be listed, and asked for by its handle or its input. */
export function abilityFor({ world }: ClientState, id: string): AbilityRules {
  if (world.definitions.has('ability', id)) return world.definition('ability', id);
  const rules = defineAbility({ id, netExecution: 'serverOnly' }) as AbilityRules;
  standInAbilities.add(rules);
  return rules;
}

/** The client's cooldown or charges for an ability that only the server has renamed so far. */
function partOfRenamed({ asc, specs }: Replica, id: string): EffectRules | undefined {
  for (const [handle, entry] of specs) {
    const rules = id.startsWith(`${entry.id}.`) ? asc.specsByHandle.get(handle)?.rules : undefined;
    const part = rules?.parts.find((each) => each.id === rules.id + id.slice(entry.id.length));
    if (part) return part as EffectRules;
  }
  return undefined;
}

/** The rules to hold a server's effect by: the client's own if they have the same outline, and otherwise a stand-in. */
export function effectFor(
  client: ClientState,
  replica: Replica,
  id: string,
  sent: EffectOutline | undefined,
): EffectRules {
  const { world, agreement, standIns } = client;
  if (!sent && !agreement.differs({ kind: 'effect', id })) return world.definition('effect', id);
  const own = world.definitions.has('effect', id)
    ? world.definition<EffectRules>('effect', id)
    : partOfRenamed(replica, id);
  // The server sends no outline for what it has never changed.
  const outline =
    sent ?? outlineOf([...agreement.last!.all].find((each) => each.kind === 'effect' && each.id === id) as EffectRules);
  const names = (tags: readonly string[]): string[] => tags.map((name) => serverTag(world.tags, name).name);
  // Modifiers matter only where the server sends their magnitudes. Under two ids the tags are not compared, since a renamed
  // ability's cooldown has one that is made from its id.
  const textOf = ({ tags, grantedTags, modifiers, absorb }: EffectOutline): string =>
    JSON.stringify([
      outline.modifiers.length > 0 && modifiers,
      absorb?.attribute,
      own && own.id !== id ? [] : [names(tags), names(grantedTags)],
    ]);
  if (own && textOf(outlineOf(own)) === textOf(outline)) return own;
  const config = { ...outline, tags: names(outline.tags), grantedTags: names(outline.grantedTags) };
  const text = JSON.stringify(config);
  if (standIns.get(id)?.text !== text) {
    const modifiers = outline.modifiers.map((modifier) => ({ ...modifier, magnitude: 0 }));
    const rules = compileEffect({ ...config, id, meta: own?.meta, duration: 'infinite', modifiers } as EffectConfig);
    standIns.set(id, { text, rules });
  }
  // From here on the stand-in stands for the client's own definition, so that the game's queries by definition find it.
  if (own) replaceDefinition(world.definitions, id, own);
  return standIns.get(id)!.rules;
}
