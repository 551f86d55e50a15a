import type { ActiveEffect } from '../active-effect.js';
import type { Application } from '../application.js';
import { matchesEffect } from '../definition/effect-query.js';
import type { EffectHost } from '../effect-host.js';

/** The oldest effect with an immunity, of the ordinary kind or of the kind that is consumed, that matches an application. */
export function findImmunity(
  target: EffectHost,
  application: Application,
  consumed: boolean,
): ActiveEffect | undefined {
  if (!target.immunities?.size || (consumed && target.ticking > 0)) return undefined;
  const fields = application.eventFields(target, 0);
  return [...target.immunities]
    .sort((a, b) => a.handle - b.handle)
    .find(({ rules }) =>
      rules.immunities.some((each) => !!each.consume === consumed && matchesEffect(target.world, each, fields)),
    );
}

export function announceBlocked(by: ActiveEffect, application: Application): void {
  by.host.events.emit({ type: 'effect.blocked', ...application.eventFields(by.host, 0), by: by.handle });
}

/** The stack goes first, so that a listener who answers with a spell of its own cannot use it twice. */
export function consumeImmunity(by: ActiveEffect, stopped: readonly Application[]): void {
  by.host.world.side.removeEffect(by, 1);
  for (const application of stopped) announceBlocked(by, application);
}
