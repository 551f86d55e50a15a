/** Says what is wrong with a tag name, to follow the name in a sentence, or returns undefined for a good one. */
export function tagNameFault(name: string): string | undefined {
  if (name === '') return 'is empty';
  if (name !== name.trim()) return 'has a space at one end';
  if (/["',]/.test(name)) return 'holds a quote or a comma';
  if (/[\p{Cc}\u2028\u2029]/u.test(name)) return 'holds a control character';
  if (name.split('.').some((segment) => segment.trim() === '')) return 'has an empty segment';
  return undefined;
}

/** The form in which two spellings of one tag are equal. */
export function tagKey(name: string): string {
  // Lower case alone depends on context: a Greek sigma changes when a segment follows it.
  return name.normalize('NFC').toLowerCase().replaceAll('ς', 'σ');
}

/** Whether the tag `name` is `parent` or lies under it. */
export function nameMatches(name: string, parent: string): boolean {
  return `${tagKey(name)}.`.startsWith(`${tagKey(parent)}.`);
}
