/** The calls by which the rules give a server its turn. A replay makes the same calls in the same order. */
export type ServerHook =
  | 'deliver'
  | 'ended'
  | 'expectReply'
  | 'replied'
  | 'giveUpOnReply'
  | 'timer'
  | 'ascCreated'
  | 'tickEnded'
  | 'worldDestroyed';

/** Hears what a server does to its world, and where in the rules' own work that falls. */
export interface ServerWatcher {
  /** The server goes to work of its own accord, as when a message arrives. */
  woke(): void;
  entered(hook: ServerHook): void;
  left(): void;
  /** One of `serverActions` is about to run. */
  acted(name: string, args: readonly unknown[]): void;
}
