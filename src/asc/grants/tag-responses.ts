// A tag response keeps an effect on an ASC, at a level equal to a tag's count less that of its opposing tag.
import type { TagResponse } from '../../api/definition-types.js';
import { applyEffect } from '../../effects/apply-effect.js';
import { effectDefinition } from '../../effects/definition/effect-fields.js';
import { applicationOf } from '../../effects/effect-spec.js';
import { removeEffect } from '../../effects/remove-effect.js';
import { updateEffect } from '../../effects/update-effect.js';
import { tagName, type Tag } from '../../tags/tag-table.js';
import { fail, listOf, shape } from '../../validation/checks.js';
import type { AscState, ResponseRow } from '../state/asc-state.js';

export function bindResponses({ world, label }: AscState, given: readonly TagResponse[]): ResponseRow[] {
  const row = shape<TagResponse & Pick<ResponseRow, 'effect' | 'opposingEffect'>>(
    { tag: tagName, opposingTag: tagName, effect: effectDefinition, opposingEffect: effectDefinition },
    'tag',
    'effect',
  );
  return listOf(row)(given, label, 'tagResponses').map(({ tag, opposingTag, effect, opposingEffect }) => {
    for (const rules of opposingEffect ? [effect, opposingEffect] : [effect]) {
      if (rules.duration === undefined) fail(label, `the tag response "${rules.id}" must be a lasting effect.`);
      world.admit(rules);
    }
    return {
      tag: world.tags.get(tag, label),
      opposingTag: opposingTag === undefined ? undefined : world.tags.get(opposingTag, label),
      effect,
      opposingEffect,
      handle: 0,
      busy: false,
    };
  });
}

const netCount = ({ tags }: AscState, row: ResponseRow): number =>
  tags.count(row.tag) - (row.opposingTag ? tags.count(row.opposingTag) : 0);

function respond(asc: AscState, row: ResponseRow, net: number): void {
  const wanted = net > 0 ? row.effect : net < 0 ? row.opposingEffect : undefined;
  const held = asc.effects.get(row.handle);
  if (held && wanted && held.rules === asc.world.current(wanted))
    return void updateEffect(asc, row.handle, { level: Math.abs(net) });
  if (held) removeEffect(held, false);
  row.handle = (wanted && applyEffect(asc, applicationOf(asc.world, wanted, asc, Math.abs(net))).handle) || 0;
}

export function respondToTag(asc: AscState, tag: Tag): void {
  if (!asc.world.side.decidesEffects) return;
  for (const row of asc.responses) {
    if (row.busy || (row.tag !== tag && row.opposingTag !== tag)) continue;
    row.busy = true;
    try {
      // The effect's own tags and listeners may move the counts again.
      for (let net: number | undefined, turns = 0; net !== (net = netCount(asc, row));) {
        if (++turns > 100)
          fail(asc.label, `the tag response "${row.effect.id}" keeps changing the count of "${row.tag.name}".`);
        respond(asc, row, net);
      }
    } catch (error) {
      asc.world.report(error, asc);
    }
    row.busy = false;
  }
}
