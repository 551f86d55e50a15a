const OFFSET_BASIS = 0x811c9dc5;

/** FNV-1a of a text, as an unsigned 32-bit number. */
export function hash(text: string, seed: number = OFFSET_BASIS): number {
  let sum = seed;
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 0x01000193);
  return sum >>> 0;
}

/** A hash of JSON. The fields of an object are summed, since a database may have reordered them. Recordings hold its results. */
export function hashOf(value: unknown, seed: number = OFFSET_BASIS): number {
  let sum = seed;
  if (Array.isArray(value)) for (const item of value) sum = hashOf(item, sum + 1);
  else if (typeof value === 'object' && value !== null)
    for (const [key, item] of Object.entries(value)) sum += hashOf(item, hashOf(key, seed));
  else sum = hash(JSON.stringify(value), seed);
  return (sum ^ (sum >>> 15)) >>> 0;
}
