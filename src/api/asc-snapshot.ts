import type { AnyActorRef, Snapshot } from 'xstate';
import type { AttributeName, TagName } from '../validation/register.js';
import type { AbilitySpec } from './ability-types.js';
import type { AscCommand } from './asc-commands.js';
import type { Team } from './asc-types.js';
import type { EffectInfo } from './effect-types.js';

/** What an ASC holds at one moment, as plain data. Ids stand for definitions and ASCs. */
export interface AscContext {
  /** Absent when it has none. */
  readonly team?: Team;
  /** Current values, by name. */
  readonly attributes: Readonly<Record<AttributeName, number>>;
  /** How many grants hold each tag itself. A tag that is held only through one under it is not listed. */
  readonly tags: Readonly<Partial<Record<TagName, number>>>;
  /** The granted specs, oldest first. */
  readonly abilities: readonly (Omit<AbilitySpec, 'ability' | 'sourceObject' | 'inputPressed'> & {
    readonly ability: string;
  })[];
  /** The lasting effects, oldest first. They have `endsAt` and no `remaining`, so that passing time changes nothing. */
  readonly effects: readonly (Omit<EffectInfo, 'effect' | 'source' | 'remaining'> & {
    readonly effect: string;
    readonly source: string | undefined;
  })[];
}

/** The snapshot of an ASC's actor. It never changes, and shares its unchanged parts with the one before. */
export type AscSnapshot = Snapshot<undefined> & {
  /** `noAvatar` while the owner or the avatar is null. */
  readonly value: 'noAvatar' | 'ready' | 'destroyed';
  readonly context: AscContext;
  /** The live ability instances. */
  readonly children: Readonly<Record<string, AnyActorRef>>;
  matches(value: 'noAvatar' | 'ready' | 'destroyed'): boolean;
  /** Whether the ASC takes this command: any of its own, until it is destroyed. For a cast's verdict, ask `canActivateAbility`. */
  can(event: AscCommand): boolean;
};
