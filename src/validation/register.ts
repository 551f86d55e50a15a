import type { Json } from './json.js';

/**
 * Augment this to make tag and attribute names compile-checked:
 * `declare module 'xstate-abilities' { interface Register { tag: 'State.Stunned'; attribute: 'health' } }`.
 * Its `target` adds the game's own kinds of target data, and its `meta` is the shape of definitions' `meta`.
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Register {}

type WithAncestors<Name extends string> = Name extends `${infer Head}.${infer Rest}`
  ? Head | `${Head}.${WithAncestors<Rest>}`
  : Name;

type LibraryTag =
  | `Ability.ActivateFail.${string}`
  | `Cooldown.Ability.${string}`
  | 'Gameplay.AbilityInputBlocked'
  | 'Projectile.Incoming'
  | 'Projectile.Hit'
  | 'Projectile.Ended';

/** A tag such as `State.Stunned`: any string, or the registered tags and their ancestors. */
export type TagName = Register extends { tag: infer Name extends string } ? WithAncestors<Name> | LibraryTag : string;

/** An attribute's name: any string, or the registered ones. */
export type AttributeName = Register extends { attribute: infer Name extends string } ? Name : string;

/** What an ability or an effect carries for the game's interface: any JSON, or the registered shape. */
export type Meta = Register extends { meta: infer Shape } ? Shape : Json;
