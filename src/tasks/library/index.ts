// Every built-in task and targeter. A restore finds them here by id.
export { actorPlacement } from '../targeting/actor-placement.js';
export { cone } from '../targeting/cone.js';
export { groundTrace } from '../targeting/ground-trace.js';
export { applyAura, hold } from './holding.js';
export { lineTrace } from '../targeting/line-trace.js';
export { moveToLocation } from './move-to-location.js';
export { playMontageAndWait } from './play-montage-and-wait.js';
export { radius } from '../targeting/radius.js';
export { repeat, waitDelay } from './time.js';
export { spawnActor } from './spawn-actor.js';
export { unitTarget } from '../targeting/unit-target.js';
export { waitAbilityActivate, waitAbilityCommit, waitAbilityEnd } from './abilities.js';
export { waitAttributeChange, waitAttributeChangeRatioThreshold, waitAttributeChangeThreshold } from './attributes.js';
export { waitCancel, waitConfirm, waitConfirmCancel, waitInputRelease } from './input.js';
export { waitEffectApplied, waitEffectBlockedByImmunity, waitEffectRemoved, waitEffectStackChange } from './effects.js';
export { waitGameplayEvent } from './gameplay-events.js';
export {
  waitGameplayTagAdded,
  waitGameplayTagCountChanged,
  waitGameplayTagQuery,
  waitGameplayTagRemoved,
} from './tags.js';
export { waitInputPress } from './wait-input-press.js';
export { waitNetSync, waitServerConfirm } from './network.js';
export { waitOverlap } from './wait-overlap.js';
export { waitTargetData } from '../targeting/wait-target-data.js';
