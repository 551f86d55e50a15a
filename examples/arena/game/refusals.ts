import type { AbilityDefinition, Asc } from 'xstate-abilities';

/** By a refusal's tag or its reason. The first that matches is used. */
const messages = {
  'State.Dead': 'You are down',
  'State.Stunned': 'You are stunned',
  'Ability.ActivateFail.Cost.Charges': 'No charges left',
  cost: 'Not enough mana',
  cooldown: 'On cooldown',
  alreadyActive: 'Already in use',
  targetRefused: 'The server had the target somewhere else',
};

export interface Refusal {
  readonly ability: AbilityDefinition;
  readonly message: string;
  /** Whether the client had shown the cast, and the server took it back. */
  readonly undone: boolean;
  /** The player's tag that was in the way, if one was. */
  readonly state: string | undefined;
}

/** Hears each way in which a cast can come to nothing. */
export function onRefusal(player: Asc, hear: (refusal: Refusal) => void): () => void {
  type Failure = { reason: string; tags: readonly string[] };
  function tell(ability: AbilityDefinition, { reason, tags }: Failure, undone = false): void {
    const [key, message = reason] =
      Object.entries(messages).find(([key]) => key === reason || tags.includes(key)) ?? [];
    hear({ ability, message, undone, state: key?.startsWith('State.') ? key : undefined });
  }
  const subscriptions = [
    player.on('ability.failed', (event) => event.ability && tell(event.ability, event)),
    // An aim is paid for when it is confirmed, and by then the mana may be gone.
    player.on('ability.ended', ({ ability, cause }) => cause.kind === 'failedCommit' && tell(ability, cause)),
    player.on('prediction.rejected', (event) => tell(event.ability, event, true)),
  ];
  return () => subscriptions.forEach((each) => each.unsubscribe());
}
