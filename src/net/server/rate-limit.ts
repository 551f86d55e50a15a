/** How many seconds' worth a client may send at once. */
const BURST_SECONDS = 5;

/**
 * A token bucket, kept as two running totals. The client is told how high its total may go, as in HTTP/2's flow
 * control, so it stays within the rate whatever its own clock does and however the link bunches its messages.
 */
export class RateLimit {
  private used = 0;
  private allowed: number;
  private granted = 0;

  /** `now` is in milliseconds, here and below. */
  constructor(
    private readonly perSecond: number,
    private refilledAt: number,
  ) {
    this.allowed = perSecond * BURST_SECONDS;
  }

  /** The most that a client can count on being granted at one time. */
  get assured(): number {
    return this.perSecond * (BURST_SECONDS - 1);
  }

  /** Returns whether the client is still within the rate. */
  spend(amount: number, now: number): boolean {
    this.refill(now);
    return (this.used += amount) <= this.allowed;
  }

  /** Whether a second's worth has been earned since the last grant. */
  isGrantDue(now: number): boolean {
    this.refill(now);
    return this.allowed - this.granted >= this.perSecond;
  }

  /** The total that the client may reach. */
  grant(): number {
    return (this.granted = Math.floor(this.allowed));
  }

  private refill(now: number): void {
    const earned = ((now - this.refilledAt) / 1000) * this.perSecond;
    this.allowed = Math.min(this.used + this.perSecond * BURST_SECONDS, this.allowed + earned);
    this.refilledAt = now;
  }
}
