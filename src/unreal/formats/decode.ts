import { positionAfter } from './lines.js';
import { startOfFile, UnrealFileError } from '../unreal-file-error.js';

/** A file's text, or its bytes in UTF-8 or UTF-16, with or without a byte-order mark. At most 32 MB. */
export type FileContent = string | Uint8Array | ArrayBuffer;

const maxSize = 32 * 1024 * 1024;

const binaryFormats = [
  { magic: [0x50, 0x4b, 0x03, 0x04], cause: 'This is a workbook or a zip archive. Save the sheet as CSV.' },
  { magic: [0xd0, 0xcf, 0x11, 0xe0], cause: 'This is an Excel workbook. Save the sheet as CSV.' },
  { magic: [0xc1, 0x83, 0x2a, 0x9e], cause: 'This is a .uasset file. Export it as CSV from the Unreal editor.' },
];

/** Refuses a file of more than 32 MB, given its size in bytes or characters. */
export function checkSize(size: number): void {
  if (size > maxSize) throw new UnrealFileError(startOfFile, 'The file is larger than 32 MB. Split it.');
}

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Every format has ASCII punctuation, of which UTF-16 makes one byte zero. UTF-8 text has no zeros.
  const head = bytes.subarray(0, 4096);
  const even = head.filter((byte, index) => byte === 0 && index % 2 === 0).length;
  const odd = head.filter((byte, index) => byte === 0 && index % 2 === 1).length;
  if (even + odd < Math.max(2, head.length / 50)) return 'utf-8';
  return odd > even ? 'utf-16le' : 'utf-16be';
}

function normalise(text: string): string {
  // Joining files leaves byte-order marks at the starts of lines.
  return text.replace(/\r\n?/g, '\n').replace(/^\uFEFF+/gm, '');
}

function decodeBytes(bytes: Uint8Array): string {
  const binary = binaryFormats.find(({ magic }) => magic.every((byte, index) => bytes[index] === byte));
  if (binary) throw new UnrealFileError(startOfFile, binary.cause);
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    // Nothing in a file says which legacy code page it uses, and a wrong guess would rename tags.
    const lossy = normalise(new TextDecoder(encoding).decode(bytes));
    const position = positionAfter(lossy.slice(0, lossy.indexOf('\uFFFD')));
    throw new UnrealFileError(position, `The text is not valid ${encoding.toUpperCase()}. Save the file as UTF-8.`);
  }
}

function bytesOf(content: Exclude<FileContent, string>): Uint8Array {
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  // Unlike instanceof, this holds for a buffer from another realm, such as an iframe.
  if (Object.prototype.toString.call(content) === '[object ArrayBuffer]') return new Uint8Array(content);
  throw new TypeError("Expected a file's content as a string, a Uint8Array or an ArrayBuffer.");
}

/** A file's content as text, with `\n` for line ends and no byte-order mark. */
export function decode(content: FileContent): string {
  const source = typeof content === 'string' ? content : bytesOf(content);
  checkSize(source.length);
  const text = normalise(typeof source === 'string' ? source : decodeBytes(source));
  const zero = text.indexOf('\0');
  if (zero === -1) return text;
  const advice = typeof source === 'string' ? 'If the file is UTF-16, pass its bytes.' : 'Save the file as UTF-8.';
  throw new UnrealFileError(positionAfter(text.slice(0, zero)), `The text holds a zero character. ${advice}`);
}
