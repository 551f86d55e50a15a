import type { AnyActorRef, AnyEventObject, InspectionEvent } from 'xstate';
import type { SystemHost } from '../../machines/xstate/driven-actor.js';
import { fail, finite } from '../../validation/checks.js';
import { takeTurn } from '../activation/end.js';
import type { AscState } from '../state/asc-state.js';
import { addChartTimer, clearChartTimers } from './chart-timers.js';
import { activationBehind, adoptChild, childStopped } from './children.js';

/** What stands behind an ASC's XState system: it keeps track of charts' children, and puts their timers on the world's clock. */
export class AscSystem implements SystemHost {
  constructor(
    private readonly asc: AscState,
    readonly inspectorAdded: () => void,
  ) {}

  get inspected(): boolean {
    return this.asc.world.inspected;
  }

  inspect(event: InspectionEvent): void {
    this.asc.world.inspect(event);
  }

  contain(run: () => void): void {
    this.asc.world.contain(run, this.asc);
  }

  adopt(actor: AnyActorRef, parent: AnyActorRef): void {
    adoptChild(actor, parent);
  }

  /** Counts a child chart's microstep against the cascade limit, since XState's own mailbox would let it loop for ever. */
  childStepped(actor: AnyActorRef): void {
    const activation = activationBehind(actor);
    if (activation && !takeTurn(activation, activation.lineage))
      fail(activation.label, `its child "${actor.id}" never settled.`);
  }

  schedule(
    source: AnyActorRef,
    target: AnyActorRef,
    event: AnyEventObject,
    delay: number,
    id: string | undefined,
  ): void {
    const activation = activationBehind(source);
    if (!activation?.state.active || delay === Infinity) return;
    const ms = Number.isFinite(delay)
      ? Math.max(0, delay)
      : finite(delay, activation.label, `the delay of "${event.type}"`);
    addChartTimer({ activation, source, target, event, id }, this.asc.world.clock.after(ms));
  }

  cancel(source: AnyActorRef, id: string): void {
    const activation = activationBehind(source);
    if (activation) clearChartTimers(activation, (record) => record.source === source && record.id === id);
  }

  cancelAll(actor: AnyActorRef): void {
    const activation = activationBehind(actor);
    if (!activation) return;
    clearChartTimers(activation, (record) => record.source === actor);
    childStopped(activation, actor);
  }
}
