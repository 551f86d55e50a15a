import type { EventsOfType } from './moves.js';

/** What every search of one `explore` goes by: its limits, and the events that the game may send to charts. */
export interface Plan {
  readonly maxDepth: number;
  readonly maxStates: number;
  readonly eventsOfType: EventsOfType;
}
