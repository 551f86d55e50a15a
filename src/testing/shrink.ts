/**
 * Drops steps from a list that fails, for as long as it still fails: long runs first, then single steps, then any two.
 * `stillFails` gets each candidate, and must take a step that can no longer be made as a pass.
 */
export function shrink<Step>(steps: readonly Step[], stillFails: (steps: readonly Step[]) => boolean): Step[] {
  let shortest = [...steps];
  for (;;) {
    const shorter = firstThatFails(shortest, stillFails);
    if (!shorter) return shortest;
    shortest = shorter;
  }
}

function firstThatFails<Step>(
  steps: readonly Step[],
  stillFails: (steps: readonly Step[]) => boolean,
): Step[] | undefined {
  for (const candidate of shorterLists(steps)) if (stillFails(candidate)) return candidate;
  return undefined;
}

/** Pairs are tried only in a list this short, since their number grows with its square. */
const MOST_FOR_PAIRS = 24;

function* shorterLists<Step>(steps: readonly Step[]): Generator<Step[]> {
  const without = (dropped: (index: number) => boolean): Step[] => steps.filter((_, index) => !dropped(index));
  for (let size = steps.length; size >= 1; size = size > 4 ? Math.ceil(size / 2) : size - 1)
    for (let from = 0; from + size <= steps.length; from += size > 4 ? size : 1)
      yield without((index) => index >= from && index < from + size);
  if (steps.length > MOST_FOR_PAIRS) return;
  // A step and the one that undoes it, such as a press and its release, can only go together.
  for (let first = 0; first < steps.length; first++)
    for (let second = first + 2; second < steps.length; second++)
      yield without((index) => index === first || index === second);
}
