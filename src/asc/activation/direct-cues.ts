// Cues that a game or an ability asks for by tag, as opposed to those that come with an effect.
import type { CueParameters } from '../../api/cue-types.js';
import { cueTag, removeCue, startCue } from '../../effects/cues.js';
import type { Tag } from '../../tags/tag-table.js';
import { recordOf } from '../../validation/checks.js';
import { json } from '../../validation/json.js';
import type { Activation } from '../state/activation.js';
import type { AscState } from '../state/asc-state.js';

const tagOf = ({ world, label }: AscState, name: string): Tag => world.tags.get(cueTag(name, label, 'the cue'), label);

/** An ability's cues have its ASC as their source, and its level. */
const checked = (asc: AscState, given: CueParameters, by: Activation | undefined): CueParameters => ({
  ...(by && { source: asc.id, level: by.spec.level }),
  ...recordOf((value, ...rest) => (value === undefined ? undefined : json(value, ...rest)))(
    given,
    asc.label,
    'parameters',
  ),
});

export function executeCue(asc: AscState, name: string, given: CueParameters = {}, by?: Activation): void {
  const [tag, parameters] = [tagOf(asc, name), checked(asc, given, by)];
  if (!asc.destroyed) asc.world.side.executeCue(asc, tag, parameters, by);
}

/** With `untilEnd`, the activation keeps the cue before any handler hears of it, since a handler may end the activation. */
export function addCue(
  asc: AscState,
  name: string,
  given: CueParameters = {},
  by?: Activation,
  untilEnd = false,
): void {
  const [tag, parameters] = [tagOf(asc, name), checked(asc, given, by)];
  const cue = !asc.destroyed && asc.world.side.holdCue(asc, tag, parameters, by);
  if (!cue) return;
  if (by && untilEnd) (by.cues ??= []).push(cue);
  startCue(asc, cue);
}

export function removeCues(asc: AscState, name: string): void {
  const tag = tagOf(asc, name);
  for (const cue of [...(asc.cues ?? [])]) if (cue.tag === tag && !cue.fromEffect) removeCue(asc, cue);
}
