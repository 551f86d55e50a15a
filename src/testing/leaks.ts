import type { Activation } from '../asc/state/activation.js';
import type { AscState } from '../asc/state/asc-state.js';
import { nameMatches } from '../tags/tag-name.js';
import type { TaskRun } from '../tasks/task-run.js';
import type { WorldState } from '../world/world-state.js';

/** One count of something that no end of an ability takes away by itself. */
interface Holding {
  readonly what: string;
  readonly tag: string;
  /** The activation whose own code added it. */
  readonly by?: Activation | undefined;
}

function holdingsOf({ looseTags, directBlocks, cues }: AscState): Holding[] {
  const times = (count: number, what: string, tag: string): Holding[] =>
    Array.from({ length: count }, () => ({ what, tag }));
  return [
    ...[...(looseTags ?? [])].flatMap(([{ name }, { count }]) => times(count, 'loose tag', name)),
    ...[...(directBlocks ?? [])].flatMap(([{ name }, count]) => times(count, 'block on', name)),
    ...[...(cues ?? [])].flatMap(({ tag, fromEffect }) => times(fromEffect ? 0 : 1, 'cue', tag.name)),
  ];
}

/** Tracks who adds loose tags, direct blocks and cues, to find those that outlast their ability. */
export class Leaks {
  private readonly held = new Map<AscState, Holding[]>();
  /** For each reaction in progress, the activation that was running when it began. */
  private readonly reactions: (Activation | undefined)[] = [];

  constructor(
    private readonly world: WorldState,
    private readonly lasting: readonly string[],
  ) {
    for (const asc of world.ascs.values()) this.held.set(asc, holdingsOf(asc));
    world.watch({ changed: (asc) => this.review(asc) });
    // What a listener or an attribute's hook adds is not the doing of the ability that set it off.
    world.cascade.onReaction = (begins) => void (begins ? this.reactions.push(world.running) : this.reactions.pop());
  }

  /** Takes over what is known of the world that this one was forked from. */
  inherit(origin: Leaks): void {
    const running = [...this.world.ascs.values()].flatMap(({ activations }) => [...activations]);
    const counterpart = (by: Activation | undefined): Activation | undefined =>
      running.find(({ id }) => id === by?.id) ?? by;
    for (const [{ id, destroyed }, holdings] of origin.held)
      if (!destroyed)
        this.held.set(
          this.world.find(id)!,
          holdings.map((holding) => ({ ...holding, by: counterpart(holding.by) })),
        );
  }

  /** The first leak, as a sentence. */
  find(): string | undefined {
    for (const [asc, holdings] of this.held) {
      const leak =
        !asc.destroyed &&
        holdings.find(({ by, tag }) => by?.state.ended && !this.lasting.some((name) => nameMatches(tag, name)));
      if (leak)
        return `${leak.by!.label} ${leak.by!.outcome!.cancelled ? 'was cancelled' : 'ended'} and left the ${leak.what} "${leak.tag}" on ${asc.label}.`;
    }
    return findStrays(this.world);
  }

  private review(asc: AscState): void {
    const { running } = this.world;
    const by = this.reactions.at(-1) === running ? undefined : running;
    // What is taken away counts against the running ability's own first, and then against those that have ended.
    const rank = (holding: Holding): number =>
      !holding.by ? 0 : holding.by === by ? 3 : holding.by.state.ended ? 2 : 1;
    const before = (this.held.get(asc) ?? []).sort((a, b) => rank(a) - rank(b));
    const after = holdingsOf(asc).map((holding) => {
      const at = before.findIndex(({ what, tag }) => what === holding.what && tag === holding.tag);
      return at < 0 ? { ...holding, by } : before.splice(at, 1)[0]!;
    });
    this.held.set(asc, after);
  }
}

/** Timers, tasks, tags and blocks that belong to nothing that is alive. */
function findStrays({ ascs, clock, tickingTasks }: WorldState): string | undefined {
  const activations = [...ascs.values()].flatMap((asc) => [...asc.activations]);
  const tasks = activations.flatMap((activation) => activation.tasks);
  let timers = [...activations, ...tasks].reduce(
    (sum, owner) => sum + ((owner as { timers?: unknown[] }).timers?.length ?? 0),
    0,
  );
  for (const asc of ascs.values()) {
    let blocks = [...(asc.directBlocks?.values() ?? [])].reduce((sum, count) => sum + count, 0);
    if (asc.bufferedPress) timers++;
    for (const { expiry, nextTick, on, rules } of asc.effects.values()) {
      timers += Number(!!expiry) + Number(!!nextTick);
      if (on) blocks += rules.blockAbilitiesWithTags.length;
    }
    for (const each of asc.activations) if (each.blocksHeld) blocks += each.blocks.length;
    if ([...(asc.blocks?.values() ?? [])].reduce((sum, count) => sum + count, 0) !== blocks)
      return `${asc.label} has a block that nothing holds.`;
    if ([...(asc.holds ?? [])].some(({ task }) => !tasks.some((each) => (each as TaskRun).serial === task)))
      return `${asc.label} is held by a task that has ended.`;
    const explained = (name: string): number => asc.api.explainTag(name).reduce((sum, { count }) => sum + count, 0);
    const stray = asc.tags.snapshot().tags.find((tag) => asc.tags.count(tag) !== explained(tag.name));
    if (stray) return `${asc.label} has a count of the tag "${stray.name}" that nothing holds.`;
  }
  if (clock.heap.length > timers) return 'A timer has outlasted what set it.';
  return [...tickingTasks].every((task) => tasks.includes(task)) ? undefined : 'A task has outlasted its ability.';
}
