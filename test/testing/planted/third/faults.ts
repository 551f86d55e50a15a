/** The planted faults. A variant of the duel has exactly one. */
export const faults = [
  'lungeLeavesTag',
  'surgeLeavesCue',
  'brokenShieldLeavesBlock',
  'burnedManaFreeBolt',
  'slowThenWalkStaysSlow',
  'comboFadesInWindUp',
  'luckyHitOverfillsCombo',
  'dodgedHexNeverEnds',
  'finisherThrowsOnCorpse',
  'mendingHealsCorpse',
] as const;

export type Fault = (typeof faults)[number];
