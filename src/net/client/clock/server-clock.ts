/** The share by which a slower message moves the estimate of the lag. A faster message replaces the estimate at once. */
const DRIFT = 0.05;
/** Answers are far rarer than messages, so each one counts for more. */
const ROUND_TRIP_DRIFT = 0.25;

/** By this many microseconds the two clocks may seem to move apart before one is taken to have stood still or jumped. */
export const CLOCK_SLACK = 40_000;

/** The client's estimate of the server's clock. Times are microseconds. */
export class ServerClock {
  /** The client's time less the server's, for the messages that came quickest. */
  lag: number | undefined;
  private roundTrip: number | undefined;
  private quickestRoundTrip = Infinity;
  /** The lag of the latest message alone. */
  private latestLag = 0;
  private heardAt: number | undefined;
  /** The higher lag of the latest two messages, if this client ticked between them. */
  private lastingLag = Infinity;

  get roundTripTime(): number {
    return this.roundTrip ?? 0;
  }

  /** Add this to a time of the server's to get the same moment on the client's clock. */
  get shift(): number {
    return Math.round((this.lag ?? 0) - this.roundTripTime / 2);
  }

  /**
   * The most that the true shift can be. Unlike `shift`, a slow answer cannot make it too low. Nor can a message that comes
   * during a long frame, whose time the next tick makes up: a low lag counts only if it outlasts a tick, or comes with an
   * answer, which shows that this client was running a round trip ago.
   */
  highestShift(answered: boolean): number {
    const lag = answered ? this.lag! : Math.max(this.lag!, this.lastingLag);
    return Math.round(lag - this.quickestRoundTrip / 2);
  }

  /** Whether this client has lost time since `lag` was this, so that it cannot say how long anything took. */
  stoodStillSince(lag: number | undefined): boolean {
    return lag !== undefined && this.lag! < lag - CLOCK_SLACK;
  }

  /**
   * Takes a request's time of sending less its time of arrival, and returns the least that the true shift can be. This
   * tells a jump of the client's clock from a slow message, which the server's messages alone cannot.
   */
  arrived(lead: number): number {
    const lag = Math.min(lead + this.quickestRoundTrip, this.latestLag);
    if (lag > this.lag! + CLOCK_SLACK) this.lag = lag;
    return Math.round(Math.min(lag, this.lag!) - this.quickestRoundTrip / 2);
  }

  heard(serverTime: number, now: number): void {
    const lag = now - serverTime;
    this.lastingLag = now > (this.heardAt ?? now) ? Math.max(lag, this.latestLag) : Infinity;
    this.latestLag = lag;
    this.heardAt = now;
    this.lag = this.lag === undefined || lag < this.lag ? lag : this.lag + (lag - this.lag) * DRIFT;
  }

  answered(roundTrip: number): void {
    const sample = Math.max(0, roundTrip);
    this.quickestRoundTrip = Math.min(this.quickestRoundTrip, sample);
    this.roundTrip =
      this.roundTrip === undefined || sample < this.roundTrip
        ? sample
        : this.roundTrip + (sample - this.roundTrip) * ROUND_TRIP_DRIFT;
  }
}
