// What a formula's names stand for. A scope only points at what it is made from, and reads it when asked, so it is cheap to make.
import type { Ability } from '../../api/ability-types.js';
import type { Asc } from '../../api/asc-types.js';
import type { AttributeHookContext } from '../../api/attribute-types.js';
import type { AbilityHookContext } from '../../api/definition-types.js';
import type { CalculationContext, EffectDefinition } from '../../api/effect-types.js';
import type { World } from '../../api/world-types.js';
import { activationOf } from '../../asc/activation/ability-api.js';
import { ascStateOf } from '../../asc/asc-api.js';
import { valueOf } from '../../asc/checks/own-magnitudes.js';
import type { AbilityRules } from '../../asc/state/ability-rules.js';
import type { Application } from '../../effects/application.js';
import { attributeOf } from '../../effects/attributes/attribute.js';
import { MissingInput } from '../../effects/definition/magnitude.js';
import { applicationBehind } from '../../effects/hits/effect-context.js';
import { tagSetOf, type TagSet } from '../../tags/tag-container.js';

export type Side = 'source' | 'target';
type SetByCaller = Readonly<Record<string, number>> | undefined;

export interface Scope {
  context: unknown;
  event: unknown;
  target: Asc | undefined;
  readonly source: Asc | undefined;
  /** Whom an action falls on by default. */
  readonly owner: Asc;
  readonly ability: Ability | undefined;
  readonly world: World;
  /** The ability or the effect, for errors. */
  readonly label: string | undefined;
  readonly level: number;
  readonly stacks: number;
  readonly setByCaller: SetByCaller;
  readonly data?: unknown;
  readonly effect?: EffectDefinition | undefined;
  readonly effectTags?: TagSet | undefined;
  readonly castTags?: TagSet | undefined;
  value(name: string): number;
  /** `key` is its name among the captures. With nobody on that side it is 0. */
  attribute(side: Side, name: string, key: string): number;
}

function currentValue(asc: Asc | undefined, name: string): number {
  const state = ascStateOf(asc);
  return state ? attributeOf(state, name).current : 0;
}

/** A cast finishes on its old chart, so the names in its parameters and formulas need the renames of a `redefine`. */
export function withRenames<Named>({ ability }: Pick<Scope, 'ability'>, named: Named): Named {
  const activation = ability && activationOf(ability)!;
  const rename =
    activation?.renameInput && ((input: unknown): unknown => activation.renameInput!(input, activation.world));
  return rename ? (rename(named) as Named) : named;
}

/** What the scopes of an ability share: the source is its owner. */
abstract class OwnerScope {
  constructor(
    readonly owner: Asc,
    public target: Asc | undefined,
    public context: unknown,
    public event: unknown,
  ) {}

  get source(): Asc {
    return this.owner;
  }

  get world(): World {
    return this.owner.world;
  }

  get stacks(): number {
    return 1;
  }

  attribute(side: Side, name: string): number {
    return currentValue(this[side], name);
  }
}

class AbilityScope extends OwnerScope implements Scope {
  constructor(
    readonly ability: Ability,
    context: unknown,
    event: unknown,
  ) {
    super(ability.asc, ability.event?.target, context, event);
  }

  get label(): string {
    return activationOf(this.ability)!.label;
  }

  get level(): number {
    return this.ability.level;
  }

  get setByCaller(): SetByCaller {
    return activationOf(this.ability)!.spec.setByCaller;
  }

  get data(): unknown {
    return this.ability.event?.data;
  }

  get castTags(): TagSet {
    const { castTags, asc } = activationOf(this.ability)!;
    return castTags ?? asc.tags.snapshot();
  }

  value(name: string): number {
    return this.ability.value(name, this.target);
  }

  override attribute(side: Side, name: string): number {
    const { attribute } = withRenames(this, { attribute: name });
    // A target's sets may go on using the old name.
    const isRenamed = attribute !== name && ascStateOf(this[side])?.attributes.has(attribute);
    return currentValue(this[side], isRenamed ? attribute : name);
  }
}

class GrantScope extends OwnerScope implements Scope {
  readonly ability = undefined;
  readonly level: number;
  readonly setByCaller: SetByCaller;
  readonly data: unknown;
  private readonly rules: AbilityRules;

  constructor({ asc, spec, level, event }: AbilityHookContext) {
    super(asc, event?.target, undefined, event);
    this.level = level;
    this.setByCaller = spec.setByCaller;
    this.data = event?.data;
    this.rules = spec.ability as AbilityRules;
  }

  get label(): string {
    return this.rules.label;
  }

  get castTags(): TagSet {
    return ascStateOf(this.owner)!.tags.snapshot();
  }

  value(name: string): number {
    const { level, setByCaller, rules } = this;
    return valueOf({ asc: ascStateOf(this.owner)!, level, setByCaller, rules }, rules, name, ascStateOf(this.target));
  }
}

class AscScope extends OwnerScope implements Scope {
  readonly ability = undefined;
  readonly label = undefined;
  readonly level = 1;
  readonly setByCaller = undefined;

  value(name: string): number {
    throw new MissingInput(`there is no ability to take "values.${name}" from.`);
  }
}

/** What the scopes of an effect share. An attribute's hook has no application when no effect made the change. */
abstract class EffectScope {
  readonly ability = undefined;
  context: unknown = undefined;
  event: unknown = undefined;
  abstract readonly owner: Asc;
  abstract readonly world: World;

  constructor(protected readonly application: Application | undefined) {}

  get source(): Asc | undefined {
    return this.application?.source?.api;
  }

  get level(): number {
    return this.application?.level ?? 1;
  }

  get setByCaller(): SetByCaller {
    return this.application?.setByCaller;
  }

  get data(): unknown {
    return this.application?.data;
  }

  get effect(): EffectDefinition | undefined {
    return this.application?.rules;
  }

  get castTags(): TagSet | undefined {
    return this.application?.castTags ?? this.application?.sourceTags;
  }

  /** Only an ability's own magnitudes have values: its other values, cost, cooldown and charges. */
  value(name: string): number {
    const { readValue, origin, source, level, setByCaller } = this.application ?? {};
    if (readValue) return readValue(name);
    const asc = ascStateOf(source?.api);
    if (!asc || !origin) throw new MissingInput(`there is no ability to take "values.${name}" from.`);
    const rules = asc.world.current(origin.rules) as AbilityRules;
    return valueOf({ asc, level: level!, setByCaller, rules }, rules, name, asc);
  }
}

class AttributeScope extends EffectScope implements Scope {
  readonly owner: Asc;
  readonly world: World;
  readonly stacks = 1;
  target: Asc | undefined;

  constructor(private readonly hook: AttributeHookContext) {
    super(applicationBehind(hook));
    this.owner = this.target = hook.asc;
    this.world = hook.asc.world;
    this.event = hook;
  }

  get label(): string {
    return `Attribute "${this.hook.attribute}"`;
  }

  get effectTags(): TagSet | undefined {
    return this.application && tagSetOf(ascStateOf(this.owner)!.world.tags, this.application.allTags());
  }

  attribute(side: Side, name: string): number {
    return currentValue(this[side], name);
  }
}

class CalculationScope extends EffectScope implements Scope {
  /** Set once `target` has been written to. Until then it is read late, since a value that has no target throws for it. */
  private other: { readonly target: Asc | undefined } | undefined = undefined;

  constructor(private readonly calculation: CalculationContext) {
    super(applicationBehind(calculation));
  }

  get owner(): Asc {
    return this.calculation.target;
  }

  get world(): World {
    return (this.source ?? this.owner).world;
  }

  get target(): Asc | undefined {
    return (this.other ?? this.calculation).target;
  }

  set target(target: Asc | undefined) {
    this.other = target === this.owner ? undefined : { target };
  }

  get label(): string | undefined {
    return this.application?.rules.label;
  }

  get stacks(): number {
    return this.calculation.stacks;
  }

  get effectTags(): TagSet {
    return this.calculation.tags as TagSet;
  }

  attribute(side: Side, name: string, key: string): number {
    const captured = side === 'target' && this.other ? undefined : this.calculation.captured[key];
    return captured ?? currentValue(this[side], name);
  }
}

/** In a running ability. The target is that of the event that started it. */
export const abilityScope = (ability: Ability, context: unknown, event: unknown): Scope =>
  new AbilityScope(ability, context, event);

/** In `canActivate`, `onGive` and the other hooks of a grant. */
export const grantScope = (context: AbilityHookContext): Scope => new GrantScope(context);

/** For a formula about one ASC, which is its `source`. */
export const ascScope = (asc: Asc): Scope => new AscScope(asc, undefined, undefined, undefined);

/** In an attribute's hook, whose argument is the `event`. */
export const attributeScope = (context: AttributeHookContext): Scope => new AttributeScope(context);

/** In a magnitude, an execution or `canApply`. */
export const calculationScope = (context: CalculationContext): Scope => new CalculationScope(context);

/** For a place with no names. It has no world, so there is nobody in it. */
export const constantScope = { world: { getAsc: () => undefined } } as unknown as Scope;
