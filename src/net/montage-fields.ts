import type { Activation } from '../asc/activation.js';
import type { MontageOutcome } from '../asc/asc-events.js';

declare module '../asc/montage.js' {
  interface PlayingMontage {
    by?: Activation;
  }
}
declare module '../asc/asc-state.js' {
  interface AscState {
    lastMontageOutcome: MontageOutcome;
  }
}
