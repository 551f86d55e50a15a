import type { Asc } from './asc-types.js';

/** Each command of an ASC, with the fields that hold its arguments when it is an event. */
export const commandFields = {
  initAbilityActorInfo: ['info'],
  destroy: [],
  giveAbility: ['ability', 'options'],
  giveAbilityAndActivateOnce: ['ability', 'options'],
  updateAbility: ['ability', 'changes'],
  clearAbility: ['ability'],
  clearAllAbilities: [],
  clearAllAbilitiesWithInputId: ['inputId'],
  setRemoveAbilityOnEnd: ['ability'],
  giveAbilitySet: ['set', 'options'],
  clearAbilitySet: ['handle'],
  tryActivateAbility: ['ability', 'options'],
  tryActivateAbilitiesByTag: ['tags'],
  cancelAbility: ['ability'],
  cancelAbilities: ['filter'],
  endAbility: ['ability'],
  adjustCooldown: ['ability', 'deltaMs'],
  blockAbilitiesWithTags: ['tags'],
  unblockAbilitiesWithTags: ['tags'],
  blockAbilityByInputId: ['inputId'],
  unblockAbilityByInputId: ['inputId'],
  setUserAbilityActivationInhibited: ['inhibited'],
  setTagRelationships: ['rows'],
  sendGameplayEvent: ['tag', 'payload'],
  triggerAbilityFromGameplayEvent: ['ability', 'tag', 'payload'],
  pressInput: ['inputId'],
  releaseInput: ['inputId'],
  pressInputTag: ['tag'],
  releaseInputTag: ['tag'],
  confirmInput: [],
  cancelInput: [],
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
} as const;

export type CommandName = keyof typeof commandFields;

type Fields<Names, Arguments> = Names extends readonly [infer Name extends string, ...infer OtherNames]
  ? Arguments extends readonly [infer First, ...infer Rest]
    ? { readonly [Key in Name]: First } & Fields<OtherNames, Rest>
    : Arguments extends readonly [(infer First)?, ...infer Rest]
      ? { readonly [Key in Name]?: First } & Fields<OtherNames, Rest>
      : unknown
  : unknown;

/** A command as an event for `asc.actor.send`. Its type is the method's name, and its fields are the method's parameters. */
export type AscCommand = {
  [Name in CommandName]: { readonly type: Name } & Fields<(typeof commandFields)[Name], Parameters<Asc[Name]>>;
}[CommandName];
