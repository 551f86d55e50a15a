/** A full table learns no more, and further names travel as text. So nothing can make it grow past about 200 kB. */
const MOST_NAMES = 1024;
const LONGEST_NAME = 48;
/** An entry named by a handle, such as `e12`, is short already and soon gone. */
const HANDLE = /^[a-z]\d+$/;

/**
 * Numbers for the names that a server has sent on one connection. Each side learns a name as it passes, so the table itself
 * never travels, holds nothing that the client was not told, and owes nothing to the definitions. A number is never given
 * out again, since a request that uses it may be on its way.
 */
export class NameTable {
  private readonly names: string[] = [];
  private readonly numbers = new Map<string, number>();

  numberOf(name: string): number | undefined {
    return this.numbers.get(name);
  }

  nameOf(number: number): string | undefined {
    return this.names[number];
  }

  learn(name: string): void {
    const { names, numbers } = this;
    if (names.length < MOST_NAMES && name.length > 2 && name.length <= LONGEST_NAME && !HANDLE.test(name))
      numbers.set(name, names.push(name) - 1);
  }
}
