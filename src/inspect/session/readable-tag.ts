/** A tag as people read it. An ability's own cooldown tag marks the capitals and signs of its id, and this undoes that. */
export function readableTag(name: string): string {
  if (!name.startsWith('Cooldown.Ability.')) return name;
  return name.replace(
    /\^([A-Z])|%([0-9a-f]{1,5});/g,
    (_, capital: string | undefined, code: string) => capital ?? String.fromCodePoint(parseInt(code, 16)),
  );
}
