import { anything, fail, finite, flag, listOf, object, rule, text } from '../../validation/checks.js';
import { checkHeader, checkSave, fields, tuple, wholeNumber } from '../save/check-save.js';
import { RECORDING_FORMAT, RECORDING_VERSION, type RecordingRecord } from './recording-format.js';

const OWNER = 'replay: the recording is damaged';

const checksum = /* @__PURE__ */ wholeNumber(0, 2 ** 32 - 1);

export function checkRecording(given: unknown): RecordingRecord {
  const header = checkHeader(given, 'replay', 'recording', RECORDING_FORMAT, RECORDING_VERSION);
  const start = checkSave(header['start'], 'replay');
  const moment = wholeNumber(start.clock.now);
  const answer = rule(
    'a question and its answer',
    (value: unknown[]) => Array.isArray(value) && Number.isInteger(value[0]) && value.length <= 2,
  );
  const ids = listOf(wholeNumber(0));
  const served = fields({
    remote: listOf(text),
    twins: ids,
    rewound: ids,
    timers: listOf(tuple(wholeNumber(0), finite, finite)),
  });
  const args = fields({}, { 0: anything, 1: anything, 2: anything });
  const invocation = { on: object, args };
  const step = fields({ name: text }, { ...invocation, hook: text, command: flag });
  const call = fields(
    { at: moment, name: text, checksum },
    { ...invocation, answers: listOf(answer), server: listOf(step) },
  );
  // A keyframe's save is checked when it is used, so that opening a recording does not pay for them all.
  const keyframe = fields(
    { call: wholeNumber(0), start: object, shares: listOf(tuple(anything, checksum)) },
    { served },
  );
  const recording = fields<RecordingRecord>(
    {
      format: anything,
      version: anything,
      start: anything,
      calls: listOf(call),
      endsAt: moment,
    },
    { served, keyframes: listOf(keyframe), bodies: anything },
  )(header, OWNER, '');
  const late = recording.calls.findIndex(({ at }, index, calls) => at > (calls[index + 1]?.at ?? recording.endsAt));
  if (late >= 0) fail(OWNER, `calls[${late}] is later than what follows it.`);
  const astray =
    recording.keyframes?.findIndex(
      ({ call: index }, at, all) => index >= recording.calls.length || index <= (all[at - 1]?.call ?? -1),
    ) ?? -1;
  if (astray >= 0) fail(OWNER, `keyframes[${astray}] is out of order, or after the last call.`);
  return { ...recording, start };
}
