import * as v from 'valibot';

export const recordingControls = [
  v.object({ type: v.picklist(['record', 'stopRecording', 'replayRecording', 'closeRecording']) }),
  v.object({ type: v.literal('openRecording'), json: v.string() }),
  v.object({ type: v.literal('seek'), to: v.pipe(v.number(), v.finite(), v.minValue(0)) }),
] as const;
