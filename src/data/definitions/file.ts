// A whole file. Reading it only declares its definitions: the catalog makes each when it is first needed.
import { defineAbilitySet } from '../../asc/authoring/define-ability-set.js';
import { defineAbility } from '../../asc/authoring/define-ability.js';
import { defineAttributes } from '../../effects/attributes/define-attributes.js';
import { defineEffect } from '../../effects/definition/define-effect.js';
import { defineProjectile } from '../../projectiles/define-projectile.js';
import { messageOf, object, ownerName, text as checkText } from '../../validation/checks.js';
import { nouns, type Kind } from '../reading/catalog.js';
import type { Cursor } from '../reading/cursor.js';
import {
  fields,
  listOf,
  recordOf,
  withSchema,
  type DataOf,
  type Description,
  type Schema,
} from '../reading/description.js';
import { FORMULA_PATTERN, text } from '../values/basics.js';
import { curveData } from '../values/references.js';
import { ability, abilitySet } from './abilities.js';
import { attributeSet } from './attributes.js';
import { effect } from './effects.js';
import { projectile } from './projectiles.js';
import { scenario } from './scenario.js';

/** A contradiction is put at the first of the definition's fields that its message names. */
function fieldNamedIn(message: string, config: object): string | undefined {
  return message.match(/\w+/g)?.find((word) => word !== 'id' && Object.hasOwn(config, word));
}

function declare(
  kind: Kind,
  id: string,
  description: Description,
  define: (config: never) => unknown,
  value: unknown,
  outer: Cursor,
): void {
  const owner = `${nouns[kind]} "${id}"`;
  const at = outer.with({ owner }, '');
  at.catalog.declare(kind, id, kind === 'attributes' ? at : at.into('id'), () => {
    const [sound, config] = at.trial(() => description.read(value, at) as object);
    try {
      return sound ? define(config as never) : undefined;
    } catch (error) {
      const message = messageOf(error);
      const field = fieldNamedIn(message.slice(owner.length), config);
      return at.catalog.mistakes.add({ path: field ? [...at.path, field] : at.path, message });
    }
  });
}

const listed = <Data>(
  kind: Kind,
  description: Description<Data>,
  define: (config: never) => unknown,
): Description<readonly Data[]> =>
  listOf({
    ...description,
    read(value, at) {
      if (at.attempt(() => ownerName(`${at.setting.owner}, ${at.label}`, value)))
        declare(kind, (value as { id: string }).id, description, define, value, at);
    },
  });

const namedSet: typeof attributeSet = {
  ...attributeSet,
  read(value, at) {
    const id = at.path.at(-1) as string;
    const set = at.check(object, value);
    for (const name of Object.keys(set ?? {})) at.catalog.attributeNames?.add(name);
    if (set) declare('attributes', id, attributeSet, (config) => defineAttributes(config, { id }), set, at);
  },
};

const namedCurve: typeof curveData = {
  ...curveData,
  read(value, at) {
    const id = at.path.at(-1) as string;
    const { curves } = at.catalog;
    if (id in curves) return at.mistake("has another curve's id. Give each its own.", true);
    // A curve with a mistake still has its id, or each use of it would be a mistake too.
    curves[id] = (curveData.read(value, at) ?? curveData.read({ keys: [[1, 1]] }, at)) as never;
  },
};

const byId = <Data>(description: Description<Data>): Description<Readonly<Record<string, Data>>> =>
  withSchema(
    recordOf(description, (id, at) => id || at.check(checkText, id)),
    { propertyNames: { type: 'string', minLength: 1 } },
  );

export const file = fields({
  $schema: [text, 'The path of this schema, for editors.'],
  attributes: [byId(namedSet), 'Attribute sets by id. Each maps names to a starting value or to rules.'],
  curves: [byId(namedCurve), "Curves by id, for curve('Id') in a formula."],
  effects: [listed('effects', effect, defineEffect), 'Effects.'],
  abilities: [listed('abilities', ability, defineAbility), 'Abilities.'],
  abilitySets: [listed('abilitySets', abilitySet, defineAbilitySet), 'What is granted and revoked together.'],
  projectiles: [listed('projectiles', projectile, defineProjectile), 'Projectiles.'],
  scenario: [scenario, 'A fight for the simulate command to play.'],
});

/** The content of a data file, for data that is written or generated in TypeScript. */
export type DefinitionsData = DataOf<typeof file>;

/** The JSON Schema of a data file. */
export function fileSchema(): Schema {
  const definitions: Record<string, Schema> = {
    formula: { type: 'string', pattern: FORMULA_PATTERN },
    liveFormula: { description: 'A formula.', type: 'string', pattern: '^=' },
  };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'xstate-abilities definitions',
    description: "A game's rules, for parseDefinitions. Everything names everything else by id, in any order.",
    ...file.schema({ definitions, live: false }),
    definitions,
  };
}
