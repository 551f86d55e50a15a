import type { Activation } from '../../asc/state/activation.js';
import type { Twin } from '../../asc/state/ports.js';
import { toMillis } from '../../kernel/timer.js';
import type { Json } from '../../validation/json.js';
import { Kind, type Ref } from '../messages.js';
import { addressOf, SignalQueue } from '../signal-queue.js';
import type { ClientState } from './client-state.js';

/** The client's side of an activation that also runs on the server. */
export class ClientTwin implements Twin {
  readonly side = 'client';
  accepted: boolean;
  readonly signals: SignalQueue;
  /** Whether the server's copy is known to be over, or never to have begun. */
  bereft = false;
  private behind: boolean;
  private readonly startedAt: number;

  constructor(
    private readonly client: ClientState,
    readonly activation: Activation,
    readonly ref: Ref,
  ) {
    this.behind = this.accepted = ref < 0;
    this.startedAt = client.world.clock.now;
    this.signals = new SignalQueue(activation, client.backlog);
    client.twins.set(ref, this);
  }

  /** The server waits for what opens a window, so inside one it is not ahead. */
  get follows(): boolean {
    const window = this.client.keys.get(this.client.world.key);
    return this.behind && !(window?.purpose === 'signal' && window.spec === this.activation.spec);
  }

  set follows(behind: boolean) {
    this.behind = behind;
  }

  signal(task: string, data: Json, then?: () => void): void {
    const { client, activation, ref } = this;
    if (this.bereft || activation.ending) return then?.();
    const window = then && client.openKey(activation.spec, ref);
    client.send([Kind.signal, window?.key ?? 0, ref, addressOf(task), data]);
    if (window) client.inWindow(window.key, then);
  }

  deliver(): void {
    this.signals.deliver();
  }

  ended(): void {
    const { client, activation, ref } = this;
    const { replicate, cancelled } = activation.ending!;
    client.twins.delete(ref);
    this.signals.drop();
    if (this.bereft) return;
    if (activation.effects && !client.keys.has(client.world.key))
      client.leftovers.set(activation.spec, [...activation.effects]);
    client.send(
      replicate ? [Kind.end, ref, cancelled, toMillis(client.world.clock.now - this.startedAt)] : [Kind.left, ref],
    );
  }
}
