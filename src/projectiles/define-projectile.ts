import type { ProjectileConfig, ProjectileDefinition } from '../api/projectile-types.js';
import { effectDefinition } from '../effects/definition/effect-fields.js';
import { SPELL_LIMIT } from '../effects/effect-spec.js';
import { nothing } from '../kernel/lists.js';
import { tagsIn } from '../tags/tag-query.js';
import { targetFilter } from '../tasks/targeting/filter.js';
import {
  fail,
  flag,
  listOf,
  nonNegative,
  oneOf,
  ownerName,
  positive,
  rule,
  shape,
  text,
} from '../validation/checks.js';
import { json } from '../validation/json.js';
import { launch, redirect, remove } from './commands.js';
import type { ProjectileRules } from './flight.js';
import { flightsIn, type Flights } from './flights.js';
import { eventTags } from './hits.js';
import { restoreFlight } from './restore-flight.js';
import type { Feature } from '../world/feature.js';

/**
 * Defines a projectile, for `launchProjectile`. List it in a world's `definitions` to save it or to show it to clients.
 *
 * @example
 * const bolt = defineProjectile({ id: 'bolt', speed: 20, range: 12, filter: { relation: 'enemy' }, effects: [burn] });
 */
export function defineProjectile(config: ProjectileConfig): ProjectileDefinition {
  const label = ownerName('Projectile', config);
  const fields = {
    id: text,
    speed: positive,
    range: positive,
    radius: nonNegative,
    filter: targetFilter,
    effects: listOf(effectDefinition),
    maxHits: rule(
      'a whole number, 1 or more, or Infinity',
      (n: number) => n === Infinity || (Number.isInteger(n) && n > 0),
    ),
    homing: flag,
    rewind: flag,
    bounce: shape({ range: positive }, 'range'),
    replication: oneOf('all'),
    meta: json,
  };
  const given = shape<ProjectileRules>(fields, 'speed', 'range')(config, label, '');
  const { radius = 0, maxHits = 1, effects = nothing, filter = {}, bounce, homing } = given;
  if (effects.length > SPELL_LIMIT)
    fail(label, `its effects are one spell, which has at most ${SPELL_LIMIT}, not ${effects.length}.`);
  if (bounce && maxHits === 1)
    fail(label, 'bounce needs a maxHits of 2 or more: the first hit and one for each bounce.');
  if (homing && !bounce && maxHits > 1) fail(label, 'it hits only its target, so a maxHits above 1 needs bounce.');
  const rules: ProjectileRules = {
    ...given,
    kind: 'projectile',
    label,
    radius,
    maxHits,
    effects,
    feature,
    mentionedTags: [filter.require, filter.ignore, filter.query].flatMap(tagsIn),
    parts: effects,
  };
  return Object.freeze(rules);
}

const feature: Feature<Flights> = {
  name: 'projectiles',
  tags: eventTags,
  commands: { launchProjectile: launch, redirectProjectile: redirect, removeProjectile: remove },
  stateIn: flightsIn,
  restore: restoreFlight,
};
