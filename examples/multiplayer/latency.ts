import type { Transport } from 'xstate-abilities/net';

/** Delays everything on a transport by `ms` each way. Timers of one length fire in order, so the order is kept. */
export function withLatency(transport: Transport, ms: number): Transport {
  const later = (work: () => void): void => void setTimeout(work, ms);
  return {
    send: (bytes) => later(() => transport.send(bytes)),
    close: () => later(() => transport.close()),
    listen: ({ message, close }) =>
      transport.listen({ message: (bytes) => later(() => message(bytes)), close: () => later(close) }),
  };
}
