/** The share by which a slower message moves the estimate of the lag. A faster message replaces the estimate at once. */
const DRIFT = 0.05;
/** Answers are far rarer than messages, so each one counts for more. */
const ROUND_TRIP_DRIFT = 0.25;

/** The client's estimate of the server's clock. Times are microseconds. */
export class ServerClock {
  /** The client's time less the server's, for the messages that came quickest. */
  private lag: number | undefined;
  private roundTrip: number | undefined;

  get roundTripTime(): number {
    return this.roundTrip ?? 0;
  }

  /** Add this to a time of the server's to get the same moment on the client's clock. */
  get shift(): number {
    return Math.round((this.lag ?? 0) - this.roundTripTime / 2);
  }

  heard(serverTime: number, now: number): void {
    const lag = now - serverTime;
    this.lag = this.lag === undefined || lag < this.lag ? lag : this.lag + (lag - this.lag) * DRIFT;
  }

  answered(roundTrip: number): void {
    const sample = Math.max(0, roundTrip);
    this.roundTrip =
      this.roundTrip === undefined || sample < this.roundTrip
        ? sample
        : this.roundTrip + (sample - this.roundTrip) * ROUND_TRIP_DRIFT;
  }
}
