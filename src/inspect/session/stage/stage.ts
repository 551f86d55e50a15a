import type { Asc } from '../../../api/asc-types.js';
import type { Vector } from '../../../api/target-data.js';
import type { AscState } from '../../../asc/state/asc-state.js';
import { getProjectiles } from '../../../projectiles/commands.js';
import type { Flight } from '../../../projectiles/flight.js';
import { toMicros } from '../../../kernel/timer.js';
import { builtInId, type TaskRun } from '../../../tasks/task-run.js';
import type { WorldWatcher } from '../../../world/watcher.js';
import type { WorldState } from '../../../world/world-state.js';
import type { AimView, AuraView, Body, BodyView, ProjectileView, RewindView, StageView } from '../../protocol/stage.js';
import { look } from '../look.js';
import { isSamePlace, pointOf, readBody } from './bodies.js';

/** Of bodies, and of projectiles. */
const MAX_DRAWN = 500;
/** How long a rewound body stays on the stage, in the world's time. */
const REWIND_SHOWN_MS = 2000;

const numberOr = (value: unknown): number | undefined => (Number.isFinite(value) ? (value as number) : undefined);

function bodyView(asc: AscState, body: Body): BodyView {
  const { current = NaN, max = NaN } = asc.attributes.get('health') ?? {};
  return {
    ...body,
    asc: asc.id,
    team: asc.team?.toString(),
    health: max < Infinity ? numberOr(current / max) : undefined,
  };
}

/** It goes round `task.preview`, in which a throw would cancel the ability. */
function aimView(task: TaskRun, { at: from }: Body): AimView[] {
  try {
    const preview = task.rules.preview?.(task);
    const place = preview && pointOf(preview.place);
    if (!place) return [];
    const { radius, clearance, angle } = Object(preview.params) as Record<string, unknown>;
    const { valid, targets } = preview;
    const ability = task.activation.rules.id;
    return [{ ability, from, place, radius: numberOr(radius ?? clearance), angle: numberOr(angle), valid, targets }];
  } catch {
    return [];
  }
}

function auraView({ rules, input, activation, holds }: TaskRun, body: Body | undefined): AuraView[] {
  if (builtInId({ rules }) !== 'applyAura') return [];
  const { at: centre = body?.at, radius } = input as { at?: Vector; radius: number };
  const at = centre && pointOf(centre);
  const held = [...(holds?.values() ?? [])].filter(({ target, effects }) =>
    effects.some((each) => target.effects.has(each)),
  );
  const { asc, rules: ability } = activation;
  // Only the authority looks who is inside.
  const ids = asc.world.side.decidesEffects ? held.map(({ target }) => target.id) : undefined;
  return at ? [{ ability: ability.id, team: asc.team?.toString(), at, radius, holds: ids }] : [];
}

function projectileViews(world: WorldState): ProjectileView[] {
  const flights = world.features.get('projectiles')?.records as ReadonlyMap<number, Flight> | undefined;
  return getProjectiles(world.api).map(({ id, projectile, position: { x, y }, direction }) => {
    const { source, target } = flights!.get(id)!;
    const heading = { x: direction.x, y: direction.y };
    return {
      id,
      name: projectile.id,
      team: source?.team?.toString(),
      at: { x, y },
      heading,
      radius: projectile.radius,
      target: target?.id,
    };
  });
}

/** Builds pictures of a world from above, and remembers where a server has lately judged bodies to stand. */
export class Stage implements WorldWatcher {
  /** False in the replay of a recording that does not say where the bodies stood. */
  knowsBodies = true;
  /** Oldest first. */
  private readonly rewinds = new Map<string, { at: number; view: RewindView }>();
  readonly close: () => void;

  constructor(private readonly world: WorldState) {
    this.close = world.watch(this);
  }

  rewound(asc: Asc, position: Vector): void {
    const state = this.world.find(asc.id);
    const [body, judged] = [state && readBody(state), pointOf(position)];
    if (!body || !judged || isSamePlace(judged, body.at)) return;
    this.rewinds.delete(asc.id);
    this.rewinds.set(asc.id, {
      at: this.world.clock.now,
      view: { asc: asc.id, judged, stood: body.at, radius: body.radius },
    });
    this.forgetOldRewinds();
  }

  hasBodies(): boolean {
    if (this.knowsBodies) for (const asc of this.world.ascs.values()) if (readBody(asc)) return true;
    return false;
  }

  /** The selected ASC is drawn even past the limit. */
  view(selected: string | undefined): StageView {
    const { world } = this;
    const bodies: BodyView[] = [];
    const aims: AimView[] = [];
    const auras: AuraView[] = [];
    let omitted = 0;
    function add(asc: AscState): void {
      const body = readBody(asc);
      if (body && bodies.length >= MAX_DRAWN && asc.id !== selected) return void omitted++;
      if (body) bodies.push(bodyView(asc, body));
      for (const { tasks } of asc.activations)
        for (const task of tasks as TaskRun[]) {
          if (body) aims.push(...aimView(task, body));
          auras.push(...auraView(task, body));
        }
    }
    if (this.knowsBodies)
      world.call(() => world.withSpatialUnwatched(() => look(world, () => world.ascs.forEach(add))));
    const projectiles = projectileViews(world);
    omitted += projectiles.splice(MAX_DRAWN).length;
    this.forgetOldRewinds();
    return {
      bodies,
      aims,
      auras,
      projectiles,
      rewinds: Array.from(this.rewinds.values(), ({ view }) => view),
      omitted,
    };
  }

  private forgetOldRewinds(): void {
    for (const [id, { at }] of this.rewinds) {
      if (at > this.world.clock.now - toMicros(REWIND_SHOWN_MS)) return;
      this.rewinds.delete(id);
    }
  }
}
