import type { CommandName } from '../api/asc-commands.js';
import { ascEventTypes, type AscEvent } from '../api/asc-events.js';
import type { Asc } from '../api/asc-types.js';
import { attributeOf } from '../effects/attributes/attribute.js';
import { explainAttribute } from '../effects/attributes/explain-attribute.js';
import { inputId } from '../effects/definition/effect-fields.js';
import { effectQuery } from '../effects/definition/effect-query.js';
import { findEffects } from '../effects/remove-effect.js';
import { tagName } from '../tags/tag-table.js';
import { callable, fail, flag, oneOf, shape } from '../validation/checks.js';
import type { TagName } from '../validation/register.js';
import { requestFrom } from './activation/activate.js';
import type { Implementations } from './asc-commands.js';
import { currentValues } from './asc-context.js';
import { firstRefusal, tagRefusal } from './checks/activation-checks.js';
import { cooldownTagNames, getCooldown } from './checks/cooldown.js';
import { chargesOf } from './checks/cost.js';
import { explainActivation, explainTag } from './checks/explain-activation.js';
import { hasActivatableTriggeredAbility } from './grants/gameplay-event.js';
import { plainCall } from './state/activation.js';
import type { AscState } from './state/asc-state.js';
import { blocksOn } from './state/blocks.js';
import { findSpec, findSpecs, findSpecsByTags } from './state/spec.js';

export type AscFields = 'id' | 'world' | 'actor' | 'owner' | 'avatar' | 'team' | 'destroyed' | 'version' | 'subscribe';

const exactOption = shape<{ exact?: boolean }>({ exact: flag });
const eventType = oneOf(...ascEventTypes);

function tagCount(asc: AscState, name: string, options: { exact?: boolean } | undefined): number {
  return asc.tags.count(
    asc.world.tags.peek(name, 'getTagCount'),
    options !== undefined && exactOption(options, 'getTagCount', '').exact,
  );
}

/** The methods of an ASC that change nothing in the game. */
export const ascQueries: Implementations<Exclude<keyof Asc, CommandName | AscFields>> = {
  on(asc, type, listener, options) {
    eventType(type, asc.label, 'the event type');
    callable(listener, asc.label, 'the listener');
    const { tag, presence } = options ? shape<typeof options>({ tag: tagName, presence: flag })(options, 'on', '') : {};
    if (options && type !== 'tag.changed') fail(asc.label, 'only a listener of "tag.changed" takes options.');
    if (tag) asc.world.tags.get(tag, asc.label);
    const filtered = (event: AscEvent): void => {
      if (
        event.type === 'tag.changed' &&
        (!tag || event.tag === asc.world.tags.find(tag)?.name) &&
        (!presence || event.count === 0 || event.previous === 0)
      )
        listener(event);
    };
    return asc.events.on(type, options ? filtered : listener);
  },

  getAbilities: (asc) => asc.specs.map((spec) => spec.info()),
  getAbility(asc, ability, options = {}) {
    const { pending = 'removals' } = shape<typeof options>({ pending: oneOf('none', 'grants', 'removals', 'all') })(
      options,
      'getAbility',
      '',
    );
    const spec = findSpec(asc, ability, pending === 'grants' || pending === 'all');
    return spec?.state.pendingRemoval && (pending === 'none' || pending === 'grants') ? undefined : spec?.info();
  },
  getAbilitiesByTag(asc, tags, options = {}) {
    const { checkRequirements = true } = shape<typeof options>({ checkRequirements: flag })(
      options,
      'getAbilitiesByTag',
      '',
    );
    return findSpecsByTags(asc, tags)
      .filter((spec) => !checkRequirements || !tagRefusal(spec, plainCall))
      .map((spec) => spec.info());
  },
  canActivateAbility(asc, ability, options) {
    const spec = findSpec(asc, ability);
    return spec !== undefined && firstRefusal(spec, requestFrom(asc, options)) === undefined;
  },
  explainActivation: (asc, ability, options) => explainActivation(asc, ability, requestFrom(asc, options)),
  hasActivatableTriggeredAbility,
  isActive: (asc, ability) => findSpecs(asc, ability).some(({ activations }) => activations.length > 0),
  getAbilityInstances(asc, ability) {
    const specs = ability === undefined ? undefined : findSpecs(asc, ability);
    return [...asc.activations]
      .filter(({ spec, instance }) => instance && (!specs || specs.includes(spec)))
      .map(({ api }) => api);
  },
  getCooldown,
  getCooldownTags: cooldownTagNames,
  getCharges: (asc, ability) => chargesOf(findSpec(asc, ability)),
  areAbilityTagsBlocked: (asc, tags) => blocksOn(asc, asc.tagsNamed(tags)).length > 0,
  getBlockedAbilityTags: (asc) => Array.from(asc.blocks?.keys() ?? [], ({ name }) => name as TagName).sort(),
  isAbilityInputBlocked(asc, id) {
    inputId(id, asc.label, 'inputId');
    return asc.blockedInputs?.has(id) ?? false;
  },
  getUserAbilityActivationInhibited: (asc) => asc.inhibited,

  hasTag: (asc, tag, options) => tagCount(asc, tag, options) > 0,
  getTagCount: tagCount,
  getTags: (asc) => asc.tags.snapshot(),
  explainTag,
  getAttribute: (asc, name) => attributeOf(asc, name).current,
  getBaseAttribute: (asc, name) => attributeOf(asc, name).base,
  getAttributes: currentValues,
  explainAttribute: (asc, name) => explainAttribute(attributeOf(asc, name)),
  getEffect: (asc, handle) => asc.effects.get(handle)?.info(),
  getEffects: (asc, query = {}) =>
    findEffects(asc, effectQuery(query, 'getEffects', 'query')).map((effect) => effect.info()),

  getMontage: (asc) => asc.montage?.info,
  getCameraMode: (asc) =>
    [...asc.activations].flatMap(({ camera }) => camera ?? []).sort((a, b) => b.order - a.order)[0]?.mode,
  getTargetPreviews: (asc) =>
    [...asc.activations].flatMap(({ tasks, rules }) =>
      [...tasks].flatMap((task) => {
        const preview = task.preview();
        return preview ? { ...preview, ability: rules, name: task.name } : [];
      }),
    ),
};
