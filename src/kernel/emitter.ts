import type { Cascade } from './cascade.js';
import { ListenerList } from './listener-list.js';

/** Returned by everything that adds a listener. */
export interface Subscription {
  /** Stops the listener, even for an event that is being delivered. Safe to call twice. */
  unsubscribe(): void;
}

export interface EmitterWorld {
  readonly cascade: Cascade;
  report(error: unknown): void;
}

class Listener implements Subscription {
  constructor(
    private readonly emitter: Emitter<never>,
    readonly type: string,
    public handle: ((event: never) => void) | undefined,
  ) {}

  get label(): string {
    return `a listener of "${this.type}"`;
  }

  readonly unsubscribe = (): void => {
    if (this.handle) this.emitter.remove(this);
    this.handle = undefined;
  };
}

interface Delivery {
  readonly event: unknown;
  readonly listeners: readonly Listener[];
  next: number;
}

/**
 * Calls listeners at once, and gives every one of them the events in the order in which they happened: an event raised
 * inside a listener first finishes the delivery that it interrupted.
 */
export class Emitter<Event extends { readonly type: string }> {
  /** How many listeners there are. */
  size = 0;
  private closed = false;
  private byType: Map<string, ListenerList<Listener>> | undefined;
  private readonly deliveries: Delivery[] = [];

  constructor(private readonly world: EmitterWorld) {}

  on<Type extends Event['type']>(type: Type, handle: (event: Extract<Event, { type: Type }>) => void): Subscription {
    const listener = new Listener(this as never, type, handle);
    if (this.closed) return { unsubscribe() {} };
    ListenerList.add((this.byType ??= new Map()), type, listener);
    this.size++;
    return listener;
  }

  /** Whether an event of this type is worth building. */
  hears(type: Event['type']): boolean {
    return this.size > 0 && this.byType!.has(type);
  }

  emit(event: Event): void {
    this.post(event);
    this.deliver();
  }

  /** Takes the event's place in the order without calling anyone yet. */
  post(event: Event): void {
    const listeners = this.byType?.get(event.type)?.all;
    if (listeners) this.deliveries.push({ event, listeners, next: 0 });
  }

  deliver(): void {
    const { deliveries, world } = this;
    while (deliveries.length > 0) {
      const delivery = deliveries[0]!;
      const listener = delivery.listeners[delivery.next++]!;
      if (delivery.next === delivery.listeners.length) deliveries.shift();
      if (!listener.handle || !world.cascade.enter(listener)) continue;
      try {
        listener.handle(delivery.event as never);
      } catch (error) {
        world.report(error);
      }
      world.cascade.leave();
    }
  }

  remove(listener: Listener): void {
    ListenerList.remove(this.byType!, listener.type, listener);
    this.size--;
  }

  /** Drops every listener, and takes no more. */
  close(): void {
    this.closed = true;
    for (const listeners of [...(this.byType?.values() ?? [])])
      for (const listener of listeners.all) listener.unsubscribe();
  }
}
