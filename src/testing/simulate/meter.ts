import type { ActivationRefusal } from '../../api/ability-types.js';
import { ascStateOf } from '../../asc/asc-api.js';
import type { AscState } from '../../asc/state/asc-state.js';
import { toMillis } from '../../kernel/timer.js';
import type { WorldState } from '../../world/world-state.js';
import { areEnemies } from './field.js';
import type { Measure } from './simulate-types.js';
import { StandingEffects } from './standing-effects.js';

const relations = ['self', 'allies', 'enemies'] as const;

function entryOf<Value>(map: Map<string, Value>, key: string, create: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

/** The counts of one ASC's ability in one run. */
export class AbilityCounts {
  casts = 0;
  readonly changes = {
    self: new Map<string, number>(),
    allies: new Map<string, number>(),
    enemies: new Map<string, number>(),
  };
  /** In microseconds. */
  readonly refused = new Map<ActivationRefusal, number>();
  /** When the latest span in `refused` began, so that two lines with one ability count it once. */
  private countedAt = -1;

  refuse(reason: ActivationRefusal, from: number, span: number): void {
    if (this.countedAt === from) return;
    this.countedAt = from;
    this.refused.set(reason, (this.refused.get(reason) ?? 0) + span);
  }
}

/** In microseconds. */
interface Uptime {
  total: number;
  countedAt: number;
}

const newCounts = (): AbilityCounts => new AbilityCounts();
const newUptime = (): Uptime => ({ total: 0, countedAt: -1 });
const newMap = <Value>(): Map<string, Value> => new Map();

/** Counts what happens in one run. */
export class Meter {
  private readonly abilities = new Map<string, Map<string, AbilityCounts>>();
  private readonly effects = new Map<string, Map<string, Uptime>>();
  private readonly startingValues = new Map<AscState, Readonly<Record<string, number>>>();

  constructor(private readonly world: WorldState) {}

  countsOf(asc: string, ability: string): AbilityCounts {
    return entryOf(entryOf(this.abilities, asc, newMap<AbilityCounts>), ability, newCounts);
  }

  listenTo(asc: AscState): void {
    const standing = new StandingEffects(asc);
    asc.api.on('ability.activated', ({ ability }) => void this.countsOf(asc.id, ability.id).casts++);
    asc.api.on('attribute.changed', ({ source, ability, effect, attribute, from, to }) => {
      const share = effect ? standing.shareOf(effect.id) : 1;
      const caster = ascStateOf(source);
      if (!caster || !ability || share === 0) return;
      const relation = caster === asc ? 'self' : areEnemies(caster, asc) ? 'enemies' : 'allies';
      const changes = this.countsOf(caster.id, ability.id).changes[relation];
      changes.set(attribute, (changes.get(attribute) ?? 0) + share * (to - from));
    });
  }

  /** Has the attributes of this ASC measured when the fight ends. */
  follow(asc: AscState): void {
    this.startingValues.set(asc, asc.api.getAttributes());
  }

  /** Time is about to pass. No timer is due before its end, so the effects that are on now stay on throughout. */
  pass(from: number, span: number): void {
    for (const asc of this.world.ascs.values()) {
      if (asc.effects.size === 0) continue;
      const uptimes = entryOf(this.effects, asc.id, newMap<Uptime>);
      for (const { on, rules } of asc.effects.values()) {
        const uptime = entryOf(uptimes, rules.id, newUptime);
        if (!on || uptime.countedAt === from) continue;
        uptime.countedAt = from;
        uptime.total += span;
      }
    }
  }

  /** `length` is the fight's, in microseconds. */
  measures(length: number): Measure[] {
    const found: Measure[] = [];
    for (const [asc, abilities] of this.abilities) {
      for (const [id, { casts, changes, refused }] of abilities) {
        found.push({ path: ['abilities', asc, id, 'casts'], value: casts });
        for (const relation of relations)
          for (const [attribute, value] of changes[relation])
            found.push({ path: ['abilities', asc, id, 'changes', relation, attribute], value });
        for (const [reason, span] of refused)
          found.push({ path: ['abilities', asc, id, 'refused', reason], value: toMillis(span) });
      }
    }
    for (const [asc, effects] of this.effects)
      for (const [id, { total }] of effects)
        found.push({ path: ['effects', asc, id, 'uptime'], value: total / length });
    for (const [{ id, api }, before] of this.startingValues)
      for (const [name, value] of Object.entries(api.getAttributes()))
        found.push({ path: ['attributes', id, name, 'end'], value, unchanged: value === before[name] });
    return found;
  }
}
