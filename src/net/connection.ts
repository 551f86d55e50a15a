import type { connectionLifecycle } from '../machines/connection-lifecycle.js';

/** One side's hold on a connection. */
export interface Connection {
  /** `connecting` until the two sides have agreed on protocol and definitions. */
  readonly status: 'connecting' | 'connected' | 'closed';
  /** Why it closed, as a sentence. */
  readonly closeReason: string | undefined;
  /** Safe to call twice. From inside a callback of the world, it acts when that has settled. */
  close(reason?: string): void;
}

/** Why a connection closed. */
export interface Closure {
  /** `requested`: this side's game closed it. `lost`: the transport closed. `refused`: by the server. `failed`: on a fault of this side. */
  readonly cause: 'requested' | 'lost' | 'refused' | 'failed';
  /** As a sentence. */
  readonly reason: string;
}

export const lost: Closure = { cause: 'lost', reason: 'The connection was closed.' };
export const requested = (reason: string): Closure => ({ cause: 'requested', reason });

export const statusOf = ({ connecting, connected }: typeof connectionLifecycle.initial): Connection['status'] =>
  connecting ? 'connecting' : connected ? 'connected' : 'closed';
