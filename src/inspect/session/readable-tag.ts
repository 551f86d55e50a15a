/** The tags in a text as people read them. An ability's own cooldown tag marks the capitals and signs of its id, and this undoes that. */
export function readableTags(text: string): string {
  return text.replace(/(?<=Cooldown\.Ability\.)[\w^%;-]+/g, (id) =>
    id.replace(
      /\^([A-Z])|%([0-9a-f]{1,5});/g,
      (_, capital: string | undefined, code: string) => capital ?? String.fromCodePoint(parseInt(code, 16)),
    ),
  );
}
