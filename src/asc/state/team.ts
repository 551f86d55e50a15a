import type { Team } from '../../api/asc-types.js';
import { rule, type Check } from '../../validation/checks.js';
import type { AscState } from './asc-state.js';

export const teamName: Check<Team> = rule(
  'a non-empty string or a finite number',
  (value: unknown) => (typeof value === 'string' && value !== '') || Number.isFinite(value),
);

export function setTeam(asc: AscState, team?: Team): void {
  if (team !== undefined) teamName(team, asc.label, 'the team');
  if (!asc.world.side.decidesEffects || asc.destroyed || asc.team === team) return;
  asc.team = team;
  asc.world.touch(asc);
}
