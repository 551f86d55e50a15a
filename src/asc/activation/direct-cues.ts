import type { CueParameters } from '../../api/cue-types.js';
import { cueTag, holdCue, playCue, removeCue, startCue, type LastingCue } from '../../effects/cues.js';
import type { Tag } from '../../tags/tag-table.js';
import { recordOf } from '../../validation/checks.js';
import { json } from '../../validation/json.js';
import type { AscState } from '../state/asc-state.js';

const tagOf = ({ world, label }: AscState, name: string): Tag => world.tags.get(cueTag(name, label, 'the cue'), label);
const checked = (asc: AscState, given: CueParameters, defaults: CueParameters | undefined): CueParameters => ({
  ...defaults,
  ...recordOf((value, ...rest) => (value === undefined ? undefined : json(value, ...rest)))(
    given,
    asc.label,
    'parameters',
  ),
});

/** An ability passes `defaults`. Its cues on a client are predicted or left to the server, and a direct call's play at once. */
export function executeCue(
  asc: AscState,
  name: string,
  given: CueParameters = {},
  defaults?: CueParameters,
  shared = false,
): void {
  const [tag, parameters] = [tagOf(asc, name), checked(asc, given, defaults)];
  if (asc.destroyed) return;
  const { predictor, key, running } = asc.world;
  if (predictor && (shared || key !== 0 || running?.twin)) predictor.executeCue(asc, tag, parameters);
  else playCue(asc, tag, parameters);
}

/** `keep` is told of the cue before any handler is. */
export function addCue(
  asc: AscState,
  name: string,
  given: CueParameters = {},
  defaults?: CueParameters,
  shared = false,
  keep?: (cue: LastingCue) => void,
): void {
  const [tag, parameters] = [tagOf(asc, name), checked(asc, given, defaults)];
  if (asc.destroyed) return;
  const { predictor, key, running } = asc.world;
  const cue =
    predictor && (shared || key !== 0 || running?.twin)
      ? predictor.addCue(asc, tag, parameters)
      : holdCue(asc, tag, parameters, false);
  if (!cue) return;
  keep?.(cue);
  startCue(asc, cue);
}

export function removeCues(asc: AscState, name: string): void {
  const tag = tagOf(asc, name);
  for (const cue of [...(asc.cues ?? [])]) if (cue.tag === tag && !cue.fromEffect) removeCue(asc, cue);
}
