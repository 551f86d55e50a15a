import { reviewConditions } from '../effects/switch-effect.js';
import { Instance } from './actors/instance.js';
import { ownApplication } from './checks/cost.js';
import { grantFromEffect, revokeFromEffect } from './grants/effect-grants.js';
import { afterEnd } from './grants/spec-moves.js';
import { respondToTag } from './grants/tag-responses.js';
import { fireTagTriggers } from './grants/triggers.js';
import type { AscState } from './state/asc-state.js';
import { countBlocks } from './state/blocks.js';
import type { AscHooks } from './state/ports.js';

/** Connects what effects and activations set off to the rules that lie above them. */
export const ascHooks: AscHooks = {
  createInstance: (spec, id) => new Instance(spec, id),
  afterEnd,
  blockAbilities: countBlocks,
  effectSwitchedOn: grantFromEffect,
  effectSwitchedOff: revokeFromEffect,
  rechargeNow({ host, rules }) {
    const spec = (host as AscState).specs.find((each) => each.rules.charges === rules);
    const application = spec && ownApplication(spec, rules);
    application?.captureTarget(host);
    return application;
  },
  tagChanged(asc: AscState, { tag, total }, before, flipped) {
    if (asc.destroyed) return;
    const crossed = total > 0 !== before > 0;
    if (crossed) {
      reviewConditions(asc);
      if (asc.triggers) fireTagTriggers(asc, tag, total > 0);
    }
    if (total !== before && asc.responses.length > 0) respondToTag(asc, tag);
    // Conditions can change though the total did not cross 0: one may ask for the exact tag, or the tag came and went
    // before it was announced.
    if (flipped && !crossed) reviewConditions(asc);
  },
};
