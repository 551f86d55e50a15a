import type { AbilityRef, ActivationRefusal, FailedCheck, TagHolder } from '../../api/ability-types.js';
import { isUnder, type Tag } from '../../tags/tag-table.js';
import type { TagName } from '../../validation/register.js';
import type { ActivationRequest } from '../state/activation.js';
import type { AscState } from '../state/asc-state.js';
import { blocksOn } from '../state/blocks.js';
import { findSpec, type Spec } from '../state/spec.js';
import { activationChecks, findTagFaults, refusal, type Refusal } from './activation-checks.js';
import { getCooldown } from './cooldown.js';
import { chargesOf, findShortfalls } from './cost.js';
import { findGroupBlocker } from './group-blocks.js';

function holders(
  tags: Iterable<readonly [Tag, number]>,
  wanted: (tag: Tag) => boolean,
  who: Omit<TagHolder, 'tag' | 'count'>,
): TagHolder[] {
  return [...tags].filter(([tag]) => wanted(tag)).map(([tag, count]) => ({ tag: tag.name as TagName, ...who, count }));
}

const once = (tags: readonly Tag[]): [Tag, number][] => tags.map((tag) => [tag, 1]);

export function explainTag(asc: AscState, name: string): TagHolder[] {
  const tag = asc.world.tags.peek(name, asc.label);
  const wanted = (held: Tag): boolean => isUnder(held, tag);
  return [
    ...[...asc.effects.values()].flatMap(({ on, grantedTags, rules, handle }) =>
      on ? holders(once(grantedTags), wanted, { kind: 'effect', id: rules.id, handle }) : [],
    ),
    ...[...asc.activations].flatMap(({ ownedTags, spec, rules }) =>
      holders(once(ownedTags), wanted, { kind: 'ability', id: rules.id, handle: spec.handle }),
    ),
    ...[...(asc.holds ?? [])].flatMap(({ tags, activation }) =>
      holders(once(tags), wanted, { kind: 'ability', id: activation?.rules.id, handle: activation?.spec.handle }),
    ),
    ...holders(
      Array.from(asc.looseTags ?? [], ([held, { count }]) => [held, count]),
      wanted,
      { kind: 'loose' },
    ),
    ...holders(asc.serverTags ?? [], wanted, { kind: 'server' }),
  ];
}

export function explainBlocks(asc: AscState, blocks: readonly Tag[]): TagHolder[] {
  const wanted = (tag: Tag): boolean => blocks.includes(tag);
  return [
    ...[...asc.effects.values()].flatMap(({ on, rules, handle }) =>
      on
        ? holders(once(asc.world.tags.all(rules.blockAbilitiesWithTags)), wanted, {
            kind: 'effect',
            id: rules.id,
            handle,
          })
        : [],
    ),
    ...[...asc.activations].flatMap(({ blocksHeld, blocks, spec, rules }) =>
      blocksHeld ? holders(once(blocks), wanted, { kind: 'ability', id: rules.id, handle: spec.handle }) : [],
    ),
    ...holders(asc.directBlocks ?? [], wanted, { kind: 'loose' }),
  ];
}

const sentences: Partial<Record<ActivationRefusal, string>> = {
  destroyed: 'The ASC is destroyed.',
  invalidHandle: 'The ASC has no such ability, or its grant is still pending.',
  pendingRemoval: 'The ability is being removed.',
  noAvatar: 'The ASC has no owner or no avatar.',
  eventRefused: 'Its shouldRespondToEvent refused the event.',
  inhibited: 'User activation is inhibited.',
  custom: 'Its canActivate refused.',
  alreadyActive: 'It is already active.',
};

const naming = (found: readonly TagHolder[]): string =>
  found.map(({ tag, kind, id }) => `${tag} (${id ? `${kind} "${id}"` : kind})`).join(', ');
const rounded = (value: number): number => Math.round(value * 1000) / 1000;

function details(
  spec: Spec,
  request: ActivationRequest,
  { reason, tags }: Refusal,
): Omit<FailedCheck, 'reason' | 'tags'> {
  const { asc, rules } = spec;
  const holdersOf = (names: readonly Tag[]): TagHolder[] => names.flatMap(({ name }) => explainTag(asc, name));
  switch (reason) {
    case 'cooldown': {
      const [{ remaining }, found] = [getCooldown(asc, spec.handle), holdersOf(spec.tags.cooldown)];
      return {
        explanation: `On cooldown${remaining > 0 ? ` for ${rounded(remaining)} ms more` : ''}, through ${naming(found)}.`,
        remaining,
        holders: found,
      };
    }
    case 'cost': {
      const shortfalls = findShortfalls(spec);
      const { count, max, remaining } = chargesOf(spec);
      const spent = max > 0 && count === 0;
      const parts = [
        ...shortfalls.map(({ attribute, short }) => `${rounded(short)} ${attribute} short`),
        ...(spent ? [`no charge for ${rounded(remaining)} ms more`] : []),
        ...(rules.charges && max === 0 ? ['its maximum of charges is 0'] : []),
      ];
      return {
        explanation: `It cannot be paid for: ${parts.join(', ') || (tags[1] ?? 'an additional cost refused')}.`,
        shortfalls,
        ...(spent && { remaining }),
      };
    }
    case 'tagsBlocked': {
      const found = [
        ...explainBlocks(asc, blocksOn(asc, spec.tags.tags)),
        ...holdersOf(spec.tags.activationBlockedTags),
      ];
      const others = findTagFaults(spec, request.event).blocked.filter(
        (name) => !found.some(({ tag }) => tag === name),
      );
      return { explanation: `Blocked by ${[naming(found), ...others].filter(Boolean).join(', ')}.`, holders: found };
    }
    case 'tagsMissing':
      return { explanation: `It needs ${findTagFaults(spec, request.event).missing.join(', ')}.` };
    case 'network':
      return {
        explanation:
          asc.world.side.explainRoute?.(spec, request) ??
          `A ${rules.netExecution} ability with the security ${rules.netSecurity} cannot start from this side.`,
      };
    case 'inputBlocked':
      return { explanation: `Its input ${JSON.stringify(spec.inputId)} is blocked.` };
    case 'activationGroup':
      return { explanation: `The exclusiveBlocking ability "${findGroupBlocker(asc)!.rules.id}" is running.` };
    default:
      return { explanation: sentences[reason]! };
  }
}

/** `tagRefusal` gives one reason even when tags are both blocked and missing. An explanation lists the two separately. */
function split(spec: Spec, request: ActivationRequest, found: Refusal): Refusal[] {
  if (found.reason !== 'tagsBlocked') return [found];
  const { blocked, missing } = findTagFaults(spec, request.event);
  return [
    refusal('tagsBlocked', 'TagsBlocked', blocked),
    ...(missing.length > 0 ? [refusal('tagsMissing', 'TagsMissing', missing)] : []),
  ];
}

export function explainActivation(asc: AscState, ability: AbilityRef, request: ActivationRequest): FailedCheck[] {
  const spec = findSpec(asc, ability);
  const reason = asc.destroyed ? 'destroyed' : 'invalidHandle';
  if (!spec) return [{ reason, tags: [], explanation: sentences[reason]! }];
  const failures = activationChecks
    .flatMap((check) => check(spec, request) ?? [])
    .flatMap((found) => split(spec, request, found));
  return failures.map((found) => ({
    reason: found.reason,
    tags: found.tags as TagName[],
    ...details(spec, request, found),
  }));
}
