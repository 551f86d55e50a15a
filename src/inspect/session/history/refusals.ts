import type { EffectRefusal } from '../../../api/effect-types.js';
import { explainTag } from '../../../asc/checks/explain-activation.js';
import type { AbilityRules } from '../../../asc/state/ability-rules.js';
import type { Activation, Ending } from '../../../asc/state/activation.js';
import { INPUT_BLOCKED, type AscState } from '../../../asc/state/asc-state.js';
import type { PressDrop, RefusedAttempt } from '../../../asc/state/asc-watcher.js';
import type { EndCauseName } from '../../../asc/state/end-causes.js';
import type { Refusal } from '../../../asc/state/refusal.js';
import type { Spec } from '../../../asc/state/spec.js';
import type { EffectRules } from '../../../effects/definition/effect-rules.js';
import type { EffectHost } from '../../../effects/effect-host.js';
import type { Subscription } from '../../../kernel/emitter.js';
import { meetsRequirements } from '../../../tags/tag-query.js';
import { messageOf } from '../../../validation/checks.js';
import type { WorldWatcher } from '../../../world/watcher.js';
import { isOffline } from '../connections.js';
import type { History } from './history.js';
import { whyTagUnpressed, whyUnheard, whyUnpressed } from './idle-input.js';
import { bareReason, holderWords, reasonsFor, whyNotCancelled, type Reason, type Shortfalls } from './reasons.js';
import type { Span } from './spans.js';
import type { Cause, Unmet } from './wording.js';

const MAX_MESSAGE = 500;
const OFFLINE: readonly Reason[] = [{ reason: 'network', note: 'not connected' }];
const drops: Record<Exclude<PressDrop, 'blocked'>, string> = {
  replaced: 'a newer buffered press took its place',
  cancelled: 'the player cancelled',
  removed: 'its ability was removed',
};

function unmetBy(asc: AscState, { applicationRequirements: needs, removalRequirements: removal }: EffectRules): Unmet {
  const removes = removal && meetsRequirements(asc.tags, removal);
  const forbidden = [...(needs?.ignore ?? []), ...((removes && removal.require) || [])];
  return {
    missing: (needs?.require ?? []).filter((name) => !asc.tags.has(name)),
    holders: [...new Set(forbidden)].flatMap((name) => explainTag(asc, name)),
  };
}

function errorText(error: unknown): string {
  try {
    return messageOf(error).slice(0, MAX_MESSAGE);
  } catch {
    return 'a value that has no text';
  }
}

/** The probe's other half: it writes down what did not happen, and why. A cast that succeeds gives it next to no work. */
export class Refusals implements WorldWatcher {
  /** The latest check of a cost that failed. The refusal that it causes comes straight after it. */
  private lacking: { readonly handle: number; readonly at: number; readonly shortfalls: Shortfalls } | undefined;

  private mayWait = false;

  constructor(
    private readonly history: History,
    private readonly spanOf: (activation: Activation) => Span | undefined,
  ) {}

  costFellShort({ handle, world }: Spec, shortfalls: Shortfalls): void {
    this.lacking = { handle, at: world.clock.now, shortfalls };
  }

  pressMayWait(): void {
    this.mayWait = true;
  }

  private takeShortfalls({ handle, world }: Spec, { reason }: Refusal): Shortfalls | undefined {
    const { lacking } = this;
    this.lacking = undefined;
    return reason === 'cost' && lacking?.handle === handle && lacking.at === world.clock.now
      ? lacking.shortfalls
      : undefined;
  }

  activationRefused(
    asc: AscState,
    rules: AbilityRules | undefined,
    handle: number,
    found: Refusal,
    attempt: RefusedAttempt | undefined,
  ): void {
    const spec = asc.specsByHandle.get(handle);
    const name = rules?.id ?? `spec ${handle}`;
    if (found.reason === 'network' && isOffline(asc.world)) {
      this.history.add(asc.id, 'refused', name, 0, attempt?.via === 'server' ? 'unanswered' : attempt?.via, OFFLINE);
      return;
    }
    // A client's state, and its definition if that is out of date, say nothing of why its server refused.
    const checkedHere = spec && attempt && attempt.via !== 'server' && !asc.world.side.differsFromServer?.(spec);
    const reasons = checkedHere
      ? reasonsFor(spec, found, 'activation', attempt.event, this.takeShortfalls(spec, found))
      : [bareReason(found)];
    this.history.add(asc.id, 'refused', name, 0, attempt?.via, reasons);
  }

  commitRefused(activation: Activation, found: Refusal, part: 'both' | 'cost' | 'cooldown'): void {
    const { asc, spec, rules, id, world } = activation;
    const shortfalls = this.takeShortfalls(spec, found);
    // A HUD may ask `canCommit` in every frame, and nothing is held up by that.
    if (world.running !== activation && !activation.triedCommit) return;
    const reasons = reasonsFor(spec, found, part, undefined, shortfalls);
    const span = this.spanOf(activation);
    if (span) span.unpaid = reasons;
    const { latest } = this.history;
    const repeats = latest?.kind === 'commitRefused' && latest.key === id && latest.at === world.clock.now;
    if (!repeats) this.history.add(asc.id, 'commitRefused', rules.id, id, undefined, reasons);
  }

  cancelRefused(activation: Activation, cause: EndCauseName, culprit: Ending['culprit']): void {
    const { asc, rules, id } = activation;
    const why = whyNotCancelled(activation);
    this.history.add(asc.id, 'cancelRefused', rules.id, id, { cause, culprit, cancelled: true } satisfies Cause, why);
  }

  endRequested(activation: Activation): void {
    const { running } = activation.world;
    const span = running && running !== activation && this.spanOf(activation);
    if (span)
      span.caller = running.asc === activation.asc ? running.rules.id : `${running.rules.id} of ${running.asc.id}`;
  }

  pressDropped(asc: AscState, handles: readonly number[], why: PressDrop): void {
    for (const handle of handles) {
      const name = asc.specsByHandle.get(handle)?.rules.id ?? `spec ${handle}`;
      const words =
        why === 'blocked' ? `blocked by ${explainTag(asc, INPUT_BLOCKED).map(holderWords).join(', ')}` : drops[why];
      this.history.add(asc.id, 'inputIgnored', name, 0, 'press dropped', words);
    }
  }

  handlingInputTags(asc: AscState): void {
    for (const tag of asc.inputTags!.pressed) this.noteIdle(asc, `press ${tag.name}`, whyTagUnpressed(asc, tag));
  }

  private noteIdle({ id }: AscState, name: string, why: string | undefined): void {
    if (why) this.history.add(id, 'inputIgnored', name, 0, 'not taken', why);
  }

  effectRefused(host: EffectHost, rules: EffectRules, reason: EffectRefusal): void {
    // `effect.blocked` tells of an immunity.
    if (reason === 'immune') return;
    const unmet = reason === 'requirements' ? unmetBy(host as AscState, rules) : undefined;
    this.history.add(host.id, 'effectRefused', rules.id, 0, reason, unmet);
  }

  errorReported(error: unknown, host: EffectHost | undefined, ability: AbilityRules | undefined): void {
    const message = errorText(error);
    this.history.add(host?.id ?? '', 'error', ability?.id ?? "the game's code", 0, undefined, message);
    for (const activation of (host as AscState | undefined)?.activations ?? []) {
      const span = activation.rules === ability && activation.outcome?.cause === 'error' && this.spanOf(activation);
      if (span) span.error ??= message;
    }
  }

  /** Listens for the refusals that an ASC has events for. */
  follow(asc: AscState): Subscription[] {
    const { history } = this;
    const { id, events } = asc;
    return [
      events.on('input.pressed', ({ inputId }) => {
        // An input tag is judged by the tick that handles it.
        if (inputId !== undefined) this.noteIdle(asc, `press ${inputId}`, whyUnpressed(asc, inputId, this.mayWait));
        this.mayWait = false;
      }),
      events.on('input.confirmed', () => this.noteIdle(asc, 'confirm', whyUnheard(asc, 'confirm'))),
      events.on('input.cancelled', () => this.noteIdle(asc, 'cancel', whyUnheard(asc, 'cancel'))),
      events.on('effect.blocked', ({ effect, by }) => {
        // An immunity that is consumed has gone just before.
        const name =
          asc.effects.get(by)?.rules.id ??
          history.findLast((entry) => entry.kind === 'effectRemoved' && entry.key === by && entry.asc === id)?.name;
        history.add(id, 'effectBlocked', effect.id, 0, name);
      }),
      events.on('target.refused', (e) => history.add(id, 'targetRefused', e.ability.id, 0, e.targeter, e.reason)),
      events.on('prediction.settled', (e) =>
        history.add(id, 'prediction', e.ability.id, e.handle, e.accepted ? 'accepted' : 'rejected'),
      ),
      events.on('prediction.rejected', (e) => {
        const { latest } = history;
        const reasons = isOffline(asc.world) ? OFFLINE : [bareReason(e)];
        // For an activation, this gives the reason of the verdict before it.
        if (latest?.kind === 'prediction' && latest.key === e.handle && latest.detail === 'rejected' && !latest.extra)
          latest.extra = reasons;
        else history.add(id, 'prediction', e.ability.id, e.handle, 'undone', reasons);
      }),
    ];
  }
}
