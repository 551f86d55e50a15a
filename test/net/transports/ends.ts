import type { Transport } from 'xstate-abilities/net';

/** Listens, and lists each message as its bytes joined by commas, and the close as "close". */
export function record(transport: Transport) {
  const heard: string[] = [];
  transport.listen({ message: (bytes) => heard.push(bytes.join()), close: () => heard.push('close') });
  return heard;
}

export const bytes = (...values: number[]) => Uint8Array.from(values);
