import type { ActivationRefusal } from '../../api/ability-types.js';
import { hasAnyTag } from '../../asc/activation/cancel.js';
import { firstRefusal } from '../../asc/checks/activation-checks.js';
import { isOnCooldown } from '../../asc/checks/cooldown.js';
import { withoutRolling } from '../../asc/checks/own-magnitudes.js';
import { listeners, markInput, pressSpecs, releaseSpecs } from '../../asc/input/spec-input.js';
import { plainCall, type ActivationRequest } from '../../asc/state/activation.js';
import type { AscState } from '../../asc/state/asc-state.js';
import { eventFrom } from '../../asc/state/event-payload.js';
import type { Spec } from '../../asc/state/spec.js';
import { grantScope, type Scope } from '../../data/formulas/scope.js';
import { toMicros } from '../../kernel/timer.js';
import type { AbilityCounts } from './meter.js';
import type { Line } from './plan.js';

/** Whether pressing its input id would reach this spec and no other. A recording holds only such presses. */
const hasOwnButton = (spec: Spec): boolean =>
  spec.inputId !== undefined && spec.asc.specs.every((other) => other === spec || other.inputId !== spec.inputId);

const takesPress = ({ rules, activations }: Spec): boolean =>
  rules.onInputPressed !== undefined || listeners(activations, 'press').some((task) => task.accepts('press'));

/** Making an event is most of the cost of a check, and few abilities have a check that reads one. */
const checksEvent = ({ rules, tags }: Spec): boolean =>
  Boolean(rules.canActivate ?? rules.shouldRespondToEvent) || rules.additionalCosts.length > 0 || tags.asksOfParties;

/** One line of a priority list, in one run. Moments are in microseconds. */
export class Choice {
  /** What kept it from starting at the latest look, if it was wanted. */
  refusal: ActivationRefusal | undefined = undefined;
  usedAt = -1;
  /** It is not used before this moment. */
  restsUntil = 0;
  /** When its button comes up, while a release is owed. */
  releaseAt: number | undefined = undefined;
  /** Whether its condition can change with no timer firing. */
  readonly readsTime: boolean;

  private specs: readonly Spec[] | undefined = undefined;
  private found: Spec | undefined = undefined;
  private hadSpec: boolean;
  private scope: Scope | undefined = undefined;

  constructor(
    private readonly asc: AscState,
    readonly line: Line,
    readonly counts: AbilityCounts,
  ) {
    // A function from the game's code may read the clock.
    this.readsTime =
      line.if !== undefined &&
      (line.if.text.includes('remainingOf') || line.if.uses.some((used) => typeof used === 'function'));
    this.hadSpec = this.spec !== undefined;
  }

  /** Its grant, which may come and go during a fight. */
  get spec(): Spec | undefined {
    if (this.specs !== this.asc.specs) {
      this.specs = this.asc.specs;
      this.found = this.specs.find(({ rules }) => rules.id === this.line.ability);
      this.hadSpec ||= this.found !== undefined;
      this.scope = undefined;
    }
    return this.found;
  }

  /** Whether the ASC has the ability now, or had it at an earlier look. */
  get wasGiven(): boolean {
    return this.spec !== undefined || this.hadSpec;
  }

  /** Whether the game's own code refused it. That code may read the time. */
  get refusedByCode(): boolean {
    const { refusal } = this;
    return refusal === 'custom' || (refusal === 'cost' && Boolean(this.spec?.rules.additionalCosts.length));
  }

  /** Whether it is wanted and can be used now. It notes any refusal. */
  look(target: AscState | undefined): boolean {
    const { spec, line } = this;
    this.refusal = spec || line.recast ? undefined : 'invalidHandle';
    if (!spec || spec.activations.length > 0 !== Boolean(line.recast) || !this.isWanted(spec, target)) return false;
    if (line.recast && takesPress(spec)) return true;
    const refusal = this.refusalOf(spec, target);
    if (!line.recast) this.refusal = refusal;
    return refusal === undefined;
  }

  /** Whether starting it would cut short a running cast of another line. */
  interrupts(other: Choice): boolean {
    const spec = this.spec!;
    const running = other.spec;
    if (!running || running === spec) return false;
    return running.activations.some(
      (activation) =>
        (spec.rules.activationGroup !== 'independent' && activation.group === 'exclusiveReplaceable') ||
        (activation.cancellable && hasAnyTag(activation, spec.tags.cancelAbilitiesWithTags)),
    );
  }

  use(target: AscState | undefined, now: number): void {
    const { asc, line } = this;
    const spec = this.spec!;
    this.usedAt = now;
    this.releaseAt = now + toMicros(line.hold ?? 0);
    if (line.recast && takesPress(spec)) {
      if (hasOwnButton(spec)) asc.api.pressInput(spec.inputId!);
      else asc.world.call(pressSpecs, asc, [spec]);
      return;
    }
    if (line.hold) asc.world.call(() => void markInput([spec], true));
    asc.api.tryActivateAbility(spec.handle, target && { payload: { instigator: asc.api, target: target.api } });
  }

  /** Lets go of the button if it is time. A task that begins to wait for that only later is told then. */
  release(now: number): boolean {
    if (this.releaseAt === undefined || this.releaseAt > now) return false;
    const { asc, spec } = this;
    const isRunning = spec !== undefined && spec.activations.length > 0;
    const isHeard =
      isRunning &&
      (spec.rules.onInputReleased !== undefined ||
        spec.activations.some(({ tasks }) => tasks.some((task) => task.listensTo('release'))));
    if (isHeard || !isRunning) this.releaseAt = undefined;
    if (!spec || !(isHeard || spec.inputPressed)) return false;
    if (hasOwnButton(spec)) asc.api.releaseInput(spec.inputId!);
    else asc.world.call(releaseSpecs, asc, [spec]);
    return true;
  }

  private isWanted(spec: Spec, target: AscState | undefined): boolean {
    if (!this.line.if) return true;
    if (this.scope?.level !== spec.level) this.scope = grantScope(spec.context());
    this.scope.target = target?.api;
    return Boolean(this.line.if.evaluate(this.scope));
  }

  private refusalOf(spec: Spec, target: AscState | undefined): ActivationRefusal | undefined {
    const { asc } = this;
    // The usual answer, without the list of tags that a full refusal has.
    if (!asc.inhibited && isOnCooldown(spec)) return 'cooldown';
    const request: ActivationRequest =
      target && checksEvent(spec)
        ? { origin: 'call', event: eventFrom(asc, { instigator: asc.api, target: target.api }) }
        : plainCall;
    return asc.world.call(() => withoutRolling(asc.world, () => firstRefusal(spec, request)))?.reason;
  }
}
