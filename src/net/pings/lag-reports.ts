import { toMillis } from '../../kernel/timer.js';
import { Heartbeat, silent } from './heartbeat.js';
import { Kind, pong, type Notice, type Request } from '../messages.js';
import { keyOf } from '../request-size.js';
import type { Session } from '../client/session.js';

/** What a client tells a server that asks: that it is there, and which moment it is seeing. */
export class LagReports {
  private rewinds = false;
  private lastSeen: number | undefined;
  private heartbeat: Heartbeat | undefined;

  constructor(private readonly session: Session) {}

  /** Pongs go out at once, since a hidden tab still gets messages but does not tick. */
  hear(notices: readonly Notice[]): void {
    const { session } = this;
    this.heartbeat?.heard();
    for (const notice of notices) {
      if (notice[0] === Kind.heartbeat) this.heartbeat ??= this.watch(notice[1]);
      else if (notice[0] !== Kind.ping) continue;
      else if (notice[1] && !this.rewinds) {
        this.rewinds = true;
        session.outbox.add([Kind.viewDelay, session.options.viewDelay ?? 0]);
      }
      session.send(pong());
    }
  }

  /** Ahead of a request that may aim or launch, says which of the server's moments the player is seeing. */
  precede(request: Request): void {
    if (!this.rewinds || keyOf(request) === 0) return;
    const { client, world, outbox, options } = this.session;
    const newestHeard = world.clock.now - client.clock.shift - client.clock.roundTripTime / 2;
    const seen = Math.round(toMillis(newestHeard) - (options.viewDelay ?? 0));
    if (seen !== this.lastSeen) outbox.add([Kind.seen, seen]);
    this.lastSeen = seen;
  }

  stop(): void {
    this.heartbeat?.stop();
  }

  private watch(timeout: number): Heartbeat {
    const { session } = this;
    return new Heartbeat(timeout, (timedOut) => {
      if (timedOut) session.client.inbox.run(() => session.abort(silent(timeout)));
    });
  }
}
