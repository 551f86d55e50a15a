import type { Activation } from '../../asc/state/activation.js';
import { fail, messageOf } from '../../validation/checks.js';
import { worldStateOf } from '../../world/create-world.js';
import type { WorldState } from '../../world/world-state.js';
import type { ExploreFailure, ExploreOptions } from '../explore-types.js';
import { Leaks } from '../leaks.js';
import type { EventsOfType } from '../moves.js';
import { Pair } from './join-client.js';
import { stepsIn, type Step } from './steps.js';

export type Fault = Pick<ExploreFailure, 'kind' | 'message' | 'error'>;
export type Side = 'server' | 'client';

/** What all games of one search share. */
export interface Setting {
  readonly options: ExploreOptions;
  readonly eventsOfType: EventsOfType;
  readonly warnings: Set<string>;
}

export const activationsIn = ({ ascs }: WorldState): Activation[] =>
  [...ascs.values()].flatMap(({ activations }) => [...activations]);

/** One new server and its client, taken along one path up to the first fault. */
export class Game {
  readonly pair: Pair;
  readonly path: Step[] = [];
  readonly leaks = new Map<Side, Leaks>();
  fault: Fault | undefined;

  constructor(readonly setting: Setting) {
    const { create, network } = setting.options;
    const server = worldStateOf(create(), 'explore, the result of create');
    this.watch('server', server);
    const joining = typeof network === 'object' ? network : {};
    this.pair = new Pair(server, joining, 'explore', (client) => this.watch('client', client));
    this.fault ??= this.checkRules();
  }

  get steps(): Step[] {
    return stepsIn(this.pair, this.setting.options, this.setting.eventsOfType);
  }

  take(step: Step): void {
    if (this.fault) return;
    this.path.push(step);
    try {
      step.run(this.pair);
    } catch (error) {
      this.threw(error, step.side);
    }
    this.fault ??= this.checkRules();
  }

  /** Stops its tasks, which may hold something of the game's. What that throws is no part of the path. */
  close(): void {
    for (const world of Object.values(this.pair.sides)) {
      Object.assign(world.options, { onError() {}, onWarning() {} });
      world.setWatchers([]);
      world.api.destroy();
    }
  }

  private watch(side: Side, world: WorldState): void {
    const { options, warnings } = this.setting;
    Object.assign(world.options, {
      onError: (error: unknown) => this.threw(error, side),
      onWarning: (message: string) => warnings.add(message),
    });
    this.leaks.set(side, new Leaks(world, options.lasting ?? []));
  }

  private threw(error: unknown, side: Side | undefined): void {
    const message = `An error was thrown${side ? ` on the ${side}` : ''}: ${messageOf(error)}`;
    this.fault ??= { kind: 'error', message, error };
  }

  /** The invariant is asked of the server alone, since a client is often wrong for a moment. */
  private checkRules(): Fault | undefined {
    const { sides, connection } = this.pair;
    if (sides.server.destroyed) return undefined;
    if (connection.status === 'closed')
      return { kind: 'error', message: `The client was disconnected: ${connection.closeReason}` };
    let verdict: unknown;
    try {
      verdict = this.setting.options.invariant?.(sides.server.api);
    } catch (error) {
      return { kind: 'invariant', message: `The invariant threw on the server: ${messageOf(error)}`, error };
    }
    if (verdict instanceof Promise) fail('explore', 'the invariant returned a promise. It must be synchronous.');
    return verdict === false
      ? { kind: 'invariant', message: 'The invariant returned false on the server.' }
      : undefined;
  }
}
