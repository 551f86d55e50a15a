import type { Asc } from '../../api/asc-types.js';
import type { AttributeSet } from '../../api/attribute-types.js';
import type { World } from '../../api/world-types.js';
import { parseDefinitions, type ParsedDefinitions } from '../../data/parse-definitions.js';
import type { Notice } from '../../inspect/protocol/host.js';
import type { Point } from '../../inspect/protocol/stage.js';
import { messageOf } from '../../validation/checks.js';
import { createSandbox, type Sandbox } from '../sandbox.js';
import { fitSandbox } from './fit-sandbox.js';

const MAX_FAULTS = 5;

/** A sandbox that outlives its worlds. It keeps the last good rules, and the designer's levels, places and aim. */
export class LiveSandbox {
  rules: ParsedDefinitions = parseDefinitions({});
  /** Told of each new world, before the old one is destroyed. */
  onWorld: ((world: World) => void) | undefined = undefined;
  /** The latest errors and warnings of the running rules. */
  faults: Notice[] = [];
  sandbox: Sandbox;
  private readonly levels = new Map<string, number>();
  private readonly places = new Map<string, Point>();
  private targetId: string | undefined = undefined;
  /** Where the caster aims, if that is the floor and not its target. */
  aimPoint: Point | undefined = undefined;
  /** What the gameplay events that the designer sends carry, such as the size of a hit. */
  magnitude = 10;
  /** The numbers that the designer has set for the effects that they apply. */
  readonly setByCaller = new Map<string, number>();

  constructor(private readonly setsFromCode: readonly AttributeSet[]) {
    this.sandbox = this.build(this.rules);
  }

  /** Whom the caster aims at: at first, the nearest enemy. */
  get target(): Asc {
    const { world, enemies } = this.sandbox;
    return world.getAsc(this.targetId ?? '') ?? enemies[0]!;
  }

  /** Puts new rules in force, and says how. Throws if not even a new sandbox can be made of them. */
  adopt(rules: ParsedDefinitions): string {
    const before = this.rules;
    if (before.all.length === 0) return (this.reset(rules), 'Loaded.');
    try {
      this.faults = [];
      const changed = fitSandbox(this.sandbox, before, rules, this.setsFromCode);
      this.rules = rules;
      this.setUp();
      return changed.length > 0 ? `Reloaded. Changed: ${changed.join(', ')}.` : 'Reloaded. No rule changed.';
    } catch (misfit) {
      this.reset(rules);
      return `The sandbox was rebuilt, because the change does not fit the running one. ${messageOf(misfit)}`;
    }
  }

  reset(rules = this.rules): void {
    const old = this.sandbox;
    this.faults = [];
    this.sandbox = this.build(rules);
    this.rules = rules;
    for (const [id, to] of this.places) if (this.sandbox.world.getAsc(id)) this.move(id, to);
    this.setUp();
    this.onWorld?.(this.sandbox.world);
    // What the old rules do as they end is of no interest.
    const { faults } = this;
    old.world.destroy();
    this.faults = faults;
  }

  tick(ms: number): void {
    try {
      this.aim();
      this.sandbox.world.tick(ms);
    } catch (error) {
      this.report(messageOf(error), 'bad');
    }
  }

  setLevel(abilityId: string, level: number): void {
    this.sandbox.caster.updateAbility(this.rules.abilities[abilityId]!, { level });
    this.levels.set(abilityId, level);
  }

  aimAt({ id }: Asc): void {
    this.targetId = id;
    this.aimPoint = undefined;
    this.aim();
  }

  /** The very place of another body aims at that body, wherever it goes. */
  aimAtPoint({ x, y }: Point): void {
    const { world, caster } = this.sandbox;
    const isThere = (at: Point): boolean => at.x === x && at.y === y;
    const body = world.getAscs().find((asc) => asc !== caster && isThere(world.spatial.positionOf(asc)));
    if (body) return this.aimAt(body);
    this.aimPoint = { x, y };
    this.aim();
  }

  /** Undefined while the caster aims at the floor. */
  get aimedBody(): Asc | undefined {
    return this.aimPoint ? undefined : this.target;
  }

  move(id: string, { x, y }: Point): void {
    const { world } = this.sandbox;
    const asc = world.getAsc(id);
    if (!asc) throw new Error(`There is no ASC "${id}".`);
    world.spatial.move(asc, { x, y, z: 0 });
    this.places.set(id, { x, y });
    this.aim();
  }

  private aim(): void {
    const { world, caster } = this.sandbox;
    const aim = this.aimPoint ? { ...this.aimPoint, z: 0 } : world.spatial.positionOf(this.target);
    Object.assign(caster.avatar as object, { aim });
  }

  /** Puts back what the designer has chosen. */
  private setUp(): void {
    for (const [id, ability] of Object.entries(this.rules.abilities))
      this.sandbox.caster.updateAbility(ability, { level: this.levels.get(id) ?? 1 });
    this.aim();
  }

  private build(rules: ParsedDefinitions): Sandbox {
    return createSandbox(rules, {
      attributes: this.setsFromCode,
      onError: (error) => this.report(messageOf(error), 'bad'),
      onWarning: (message) => this.report(message, 'plain'),
    });
  }

  private report(text: string, tone: Notice['tone']): void {
    this.faults = [...this.faults.filter((fault) => fault.text !== text), { text, tone }].slice(-MAX_FAULTS);
  }
}
