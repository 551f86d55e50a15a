import { anything, fail, listOf, object, rule, text } from '../../validation/checks.js';
import { checkHeader, checkSave, fields, wholeNumber } from '../save/check-save.js';
import { RECORDING_FORMAT, RECORDING_VERSION, type RecordingRecord } from './recording-format.js';

const OWNER = 'replay: the recording is damaged';

export function checkRecording(given: unknown): RecordingRecord {
  const header = checkHeader(given, 'replay', 'recording', RECORDING_FORMAT, RECORDING_VERSION);
  const start = checkSave(header['start'], 'replay');
  const moment = wholeNumber(start.clock.now);
  const answer = rule(
    'a question and its answer',
    (value: unknown[]) => Array.isArray(value) && Number.isInteger(value[0]) && value.length <= 2,
  );
  const args = fields({}, { 0: anything, 1: anything, 2: anything });
  const call = fields(
    { at: moment, name: text, checksum: wholeNumber(0, 2 ** 32 - 1) },
    { on: object, args, answers: listOf(answer) },
  );
  const recording = fields<RecordingRecord>({
    format: anything,
    version: anything,
    start: anything,
    calls: listOf(call),
    endsAt: moment,
  })(header, OWNER, '');
  const late = recording.calls.findIndex(({ at }, index, calls) => at > (calls[index + 1]?.at ?? recording.endsAt));
  if (late >= 0) fail(OWNER, `calls[${late}] is later than what follows it.`);
  return { ...recording, start };
}
