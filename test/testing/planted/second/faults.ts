/** The planted faults. Each variant of the game has one. */
export const faults = [
  'finisherLeavesTag',
  'dryPrayerLeavesCue',
  'chainedRollLeavesBlock',
  'freeArrow',
  'slowsDependOnOrder',
  'lateStunIgnored',
  'frenzyStacks',
  'hammerNeverReturns',
  'smiteOnDeadTarget',
  'doubleWard',
] as const;

export type Fault = (typeof faults)[number];
