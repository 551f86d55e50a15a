import type { Asc } from './asc-types.js';
import type { EffectSpec } from './effect-types.js';

/** An ASC's commands, under the action of its chart that runs them. Each lists the fields that hold its arguments when it is an event. */
export const commandGroups = {
  /** Makes specs, and the instances that run them. */
  spawn: {
    giveAbility: ['ability', 'options'],
    giveAbilityAndActivateOnce: ['ability', 'options'],
    giveAbilitySet: ['set', 'options'],
    tryActivateAbility: ['ability', 'options'],
    tryActivateAbilitiesByTag: ['tags', 'options'],
    triggerAbilityFromGameplayEvent: ['ability', 'tag', 'payload'],
  },
  /** Passes events and buttons to the running abilities, and to those that they start. */
  signal: {
    sendGameplayEvent: ['tag', 'payload'],
    pressInput: ['inputId', 'options'],
    releaseInput: ['inputId'],
    pressInputTag: ['tag', 'options'],
    releaseInputTag: ['tag'],
  },
  /** Tells the tasks that wait for a confirm. */
  confirm: {
    confirmInput: [],
  },
  /** Cuts abilities or their tasks short. */
  cancel: {
    cancelInput: [],
    cancelAbility: ['ability'],
    cancelAbilities: ['filter'],
    applyAbilityBlockAndCancelTags: ['changes'],
  },
  /** Ends abilities, and takes specs away. */
  end: {
    endAbility: ['ability'],
    setRemoveAbilityOnEnd: ['ability'],
    clearAbility: ['ability'],
    clearAllAbilities: [],
    clearAllAbilitiesWithInputId: ['inputId'],
    clearAbilitySet: ['handle'],
    destroy: [],
  },
  /** Changes the ASC's own state: its settings, tags, attributes, effects and cues. */
  update: {
    initAbilityActorInfo: ['info'],
    setTeam: ['team'],
    updateAbility: ['ability', 'changes'],
    adjustCooldown: ['ability', 'deltaMs'],
    adjustRecharge: ['ability', 'deltaMs'],
    blockAbilitiesWithTags: ['tags'],
    unblockAbilitiesWithTags: ['tags'],
    blockAbilityByInputId: ['inputId'],
    unblockAbilityByInputId: ['inputId'],
    setUserAbilityActivationInhibited: ['inhibited'],
    setTagRelationships: ['rows'],
    bindInput: ['ids'],
    addTag: ['tag', 'options'],
    removeTag: ['tag', 'options'],
    setBaseAttribute: ['attribute', 'value'],
    applyEffect: ['effect', 'options'],
    makeEffectSpec: ['effect', 'options'],
    removeEffect: ['handle', 'options'],
    removeEffects: ['query'],
    updateEffect: ['handle', 'changes'],
    executeCue: ['tag', 'parameters'],
    addCue: ['tag', 'parameters'],
    removeCue: ['tag'],
  },
} as const;

type Groups = typeof commandGroups;
type Commands = Groups['spawn'] &
  Groups['signal'] &
  Groups['confirm'] &
  Groups['cancel'] &
  Groups['end'] &
  Groups['update'];

export type CommandGroup = keyof Groups;
export type CommandName = keyof Commands;

export const commandFields: Commands = Object.assign({}, ...Object.values(commandGroups));

export const isCommand = (name: unknown): name is CommandName => Object.hasOwn(commandFields, name as string);

/** In an event, an id may stand for a definition, or for the ASC that is an effect's source. */
type OrId<Name, Value> = Name extends 'ability' | 'effect' | 'set'
  ? Value | string | (EffectSpec extends Value ? readonly (Value | string)[] : never)
  : Value extends unknown
    ? 'source' extends keyof Value
      ? Omit<Value, 'source'> & { readonly source?: Asc | string }
      : Value
    : never;

type Fields<Names, Arguments> = Names extends readonly [infer Name extends string, ...infer OtherNames]
  ? Arguments extends readonly [infer First, ...infer Rest]
    ? { readonly [Key in Name]: OrId<Name, First> } & Fields<OtherNames, Rest>
    : Arguments extends readonly [(infer First)?, ...infer Rest]
      ? { readonly [Key in Name]?: OrId<Name, First> } & Fields<OtherNames, Rest>
      : unknown
  : unknown;

/** A command as an event for `asc.actor.send`. Its type is the method's name, and its fields are the method's parameters. */
export type AscCommand = {
  [Name in CommandName]: { readonly type: Name } & Fields<Commands[Name], Parameters<Asc[Name]>>;
}[CommandName];
