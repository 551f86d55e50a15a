import { RECORDING_FORMAT } from '../../../world/replay/recording-format.js';
import { MAX_RECORDING_BYTES } from '../../protocol/recording.js';

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20)} MB`;

export function download(json: string): void {
  const href = URL.createObjectURL(new Blob([json], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: 'recording.json' }).click();
  URL.revokeObjectURL(href);
}

/** A file's text. One that cannot be a recording is refused here, so that the game never has to read it. */
export async function readRecording(file: File): Promise<string> {
  if (file.size > MAX_RECORDING_BYTES)
    throw new Error(
      `"${file.name}" has ${megabytes(file.size)}, and the inspector opens recordings of up to ${megabytes(MAX_RECORDING_BYTES)}.`,
    );
  const json = await file.text();
  let format: unknown;
  try {
    format = Object(JSON.parse(json)).format;
  } catch (cause) {
    throw new Error(`"${file.name}" is not a recording: it is not JSON.`, { cause });
  }
  if (format !== RECORDING_FORMAT)
    throw new Error(`"${file.name}" is not a recording: its "format" is not "${RECORDING_FORMAT}".`);
  return json;
}
