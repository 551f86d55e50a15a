// Calls that are valid for a game to make, and that reach or pass each limit of the wire.
import type { Asc, Json } from 'xstate-abilities';
import type { Limits } from 'xstate-abilities/net';
import type { Dice } from './dice.js';

type Sizes = Pick<Limits, 'messageBytes' | 'targets' | 'openKeys'>;

export const nested = (depth: number): Json => (depth === 0 ? 0 : { in: nested(depth - 1) });
export const withProtoKey = (): Json => JSON.parse('{"__proto__":{"votes":1}}');

function extremeData({ below, pick }: Dice, { messageBytes, targets }: Sizes): Json {
  return pick<() => Json>([
    () => nested(pick([10, 11, 12, 150])),
    () => 'x'.repeat(messageBytes - below(120)),
    () => Array(below(messageBytes)).fill(1),
    () => Array(targets + 1).fill({ kind: 1 }),
    () => '😀'.repeat(100).slice(0, 121),
    withProtoKey,
  ])();
}

export function extremeClientCall(asc: Asc, dice: Dice, sizes: Sizes): void {
  const { below, pick } = dice;
  const repeat = (times: number, call: () => unknown) => Array.from({ length: times }, call);
  pick([
    () => repeat(1 + below(8), () => asc.sendGameplayEvent('Event.Say', { data: extremeData(dice, sizes) })),
    () =>
      asc.sendGameplayEvent('Event.Say', {
        targetData: [{ kind: 'actors', ids: Array(sizes.targets + below(2)).fill(asc.id) }],
      }),
    () => repeat(below(sizes.openKeys * 1.5), () => asc.sendGameplayEvent('Event.Say')),
    () => repeat(below(sizes.openKeys * 1.5), () => asc.pressInput('mash')),
  ])();
}

export function extremeServerCall(asc: Asc, dice: Dice, sizes: Sizes): void {
  asc.removeCue('GameplayCue.Banner');
  asc[dice.pick(['addCue', 'executeCue'] as const)]('GameplayCue.Banner', { data: extremeData(dice, sizes) });
}
