/** One thing that is wrong with data. */
export interface Mistake {
  /** The keys and indexes that lead to it, from the top of what was passed. It may lead to something that is missing. */
  readonly path: readonly (string | number)[];
  readonly message: string;
  /** Present if the fault is in the last key of the path, and not in its value. */
  readonly key?: true;
}

/** What `parseDefinitions` throws. Its message has a line for each mistake. */
export class DefinitionsError extends Error {
  override readonly name = 'DefinitionsError';

  constructor(readonly mistakes: readonly Mistake[]) {
    super(mistakes.map(({ message }) => message).join('\n'));
  }
}

/** More than anyone mends at once. Each suggestion searches all the known names, so the limit also keeps a refusal quick. */
const MAX_MISTAKES = 100;

/** Collects the mistakes of one load. */
export class Mistakes {
  /** Rises with each mistake, and with each use of a definition that had one. What is read meanwhile is not to be used. */
  faults = 0;
  private readonly found: Mistake[] = [];

  add(mistake: Mistake): undefined {
    this.faults++;
    if (this.found.push(mistake) < MAX_MISTAKES) return;
    const message = `parseDefinitions: stopped after ${MAX_MISTAKES} mistakes.`;
    throw new DefinitionsError([...this.found, { path: mistake.path, message }]);
  }

  throwIfAny(): void {
    if (this.found.length > 0) throw new DefinitionsError(this.found);
  }
}
