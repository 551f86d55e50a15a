import type { ProjectileConfig } from '../../api/projectile-types.js';
import { either, fields, listOf, andThen, type Field } from '../reading/description.js';
import { count, flag, json, looksLikeFormula, nonNegative, oneOf, positive, text } from '../values/basics.js';
import { targetFilter } from '../values/queries.js';
import { effect } from '../values/references.js';

/** JSON has no Infinity. */
const maxHits = either({ count, infinite: andThen(oneOf('infinite'), () => Infinity) }, (value) =>
  typeof value === 'string' && !looksLikeFormula(value) ? 'infinite' : 'count',
);

export const projectile = fields(
  {
    id: [text, 'The name by which code, saves and other data refer to it.'],
    speed: [positive, 'In units a second.'],
    range: [positive, 'How far it flies, from its launch and again from each bounce or redirect.'],
    radius: [nonNegative, 'Default 0.'],
    filter: [targetFilter, 'What it can hit. Default: every body but its source.'],
    effects: [listOf(effect), 'Ids of the effects of a hit. In their formulas, caller.hit counts the hits from 0.'],
    maxHits: [maxHits, 'It ends after this many hits, or with "infinite" pierces all. Default 1.'],
    homing: [flag, 'Follows its target, through other bodies and scenery.'],
    bounce: [
      fields({ range: [positive, 'How near the next must be to the last.'] }, 'range'),
      'After a hit it turns to the nearest target not yet hit. It needs maxHits.',
    ],
    rewind: [flag, 'With false, a server that rewinds tests it against bodies as they stand.'],
    replication: [oneOf('all'), 'Shows it even to clients from which its source is hidden.'],
    meta: [json, "Any JSON of the game's own, such as a sprite's name."],
  } satisfies Record<keyof ProjectileConfig, Field>,
  'id',
  'speed',
  'range',
);
