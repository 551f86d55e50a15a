// The input of every built-in task.
import type { AnyActorLogic, InputFrom } from 'xstate';
import * as library from '../../tasks/library/index.js';
import type { Montage } from '../../tasks/library/montage-timeline.js';
import { fields, listOf, named, recordOf, type Description, type Field } from '../reading/description.js';
import { applicationFields, sourceField } from './application.js';
import {
  attribute,
  count,
  finite,
  flag,
  json,
  nonNegative,
  oneAsc,
  oneOf,
  point,
  positive,
  tag,
  tags,
  text,
  who,
} from './basics.js';
import { effectQuery, requirements, tagQuery, tagTest, targetFilter } from './queries.js';
import { ability, effect } from './references.js';
import { targeter } from './targeters.js';

export interface TaskEntry {
  readonly about: string;
  readonly input: Description;
}

type Library = typeof library;
type TaskName = { [Name in keyof Library]: Library[Name] extends AnyActorLogic ? Name : never }[keyof Library];
/** So that a task or a field that is added to the library does not compile until it is described here. */
type Described<Name extends TaskName> = readonly [
  about: string,
  input: Record<Exclude<keyof NonNullable<InputFrom<Library[Name]>>, 'name'>, Field>,
  ...required: string[],
];

const repeat = [flag, 'Sends each result as an event, instead of finishing with the first.'] as const;
const watching = { asc: [oneAsc, 'Whom to watch. Default: the caster.'], repeat } as const;
const ofTag = { ...watching, tag: [tag, 'The tag. Tags under it count.'] } as const;
const ofAbility = {
  ...watching,
  tags: [tagTest, "The ability's tags. A list means any of them."],
  ability: [ability, "An ability's id."],
} as const;
const query = [effectQuery, 'Which effects count. Default: all.'] as const;
const ofEffect = { ...watching, query, handle: [nonNegative, 'One running effect, in place of a query.'] } as const;
const threshold = {
  ...watching,
  comparison: [
    oneOf('greaterThan', 'greaterThanOrEqualTo', 'lessThan', 'lessThanOrEqualTo', 'exactlyEqualTo', 'notEqualTo'),
    'How it must compare with the value.',
  ],
  value: [finite, 'What it is compared with.'],
} as const;
const watched = [attribute, 'The attribute to watch.'] as const;
const ifAlready = [flag, 'Counts a button that is already so at the start.'] as const;
const { tags: _, ...applying } = applicationFields;
const holding = { ...applying, source: sourceField, effect: [effect, "A lasting effect's id."] } as const;
const sphere = {
  radius: [nonNegative, "The sphere's radius."],
  at: [point, 'Its centre, such as =positionOf(event.data). Default: it follows the caster.'],
  filter: [targetFilter, 'Who counts. Default: everyone but the caster.'],
} as const;

const section = fields(
  { start: [nonNegative, 'In milliseconds.'], end: [positive, "Default: the montage's end."] },
  'start',
);
const notify = fields(
  {
    at: [nonNegative, 'When, in milliseconds.'],
    tag: [tag, "The gameplay event's tag."],
    magnitude: [finite, "The event's magnitude."],
    data: [json, "The event's data."],
  },
  'at',
  'tag',
);
const montage = fields(
  {
    id: [text, "The animation's name."],
    length: [positive, 'In milliseconds.'],
    rate: [positive, 'Default 1.'],
    blendOut: [nonNegative, 'How long before the end it begins to blend out.'],
    sections: [recordOf(section), 'Parts that can be played alone, by name.'],
    notifies: [listOf(notify), 'Gameplay events that it sends to the caster.'],
  } satisfies Record<keyof Montage, Field>,
  'id',
  'length',
);

const described: { [Name in TaskName]: Described<Name> } = {
  waitDelay: ['Finishes after a time.', { ms: [nonNegative, 'In milliseconds.'] }, 'ms'],
  repeat: [
    'Sends repeat.performed, with an index from 0, at each interval.',
    {
      interval: [nonNegative, 'In milliseconds.'],
      count: [count, 'How many times. Default: no end.'],
      immediate: [flag, 'With false, the first comes after one interval.'],
    },
    'interval',
  ],
  waitInputPress: [
    "Finishes when the ability's button is pressed again.",
    {
      ifAlready,
      repeat,
      timeout: [nonNegative, 'After this many milliseconds it sends input.timedOut.'],
      checkRequirements: [flag, "Counts a press only while the ability's tag requirements pass."],
    },
  ],
  waitInputRelease: ["Finishes when the ability's button is let go.", { ifAlready, repeat }],
  waitConfirm: ['Finishes when the player confirms.', { repeat }],
  waitCancel: ['Finishes when the player cancels.', { repeat }],
  waitConfirmCancel: ['Sends input.confirmed or input.cancelled.', { repeat }],
  waitTargetData: [
    'Aims, and sends target.valid with data, or target.cancelled.',
    {
      targeter: [targeter, 'What is hit.'],
      confirmation: [oneOf('instant', 'userConfirmed', 'custom', 'customMulti'), 'When. Default instant.'],
      produceOnServer: [flag, 'The client sends only its confirm, and the server makes the data.'],
    },
    'targeter',
  ],
  hold: [
    'Holds tags or an effect for as long as its state lasts.',
    { ...holding, tags: [tags, 'Tags for the target to have.'], to: [who, 'Who holds them. Default: the caster.'] },
  ],
  applyAura: [
    'Holds an effect on each body inside a sphere.',
    { ...holding, ...sphere, linger: [nonNegative, 'How many milliseconds it stays on a body that has left.'] },
    'effect',
    'radius',
  ],
  waitOverlap: ['Finishes when a body is inside a sphere.', { ...sphere, repeat }, 'radius'],
  moveToLocation: [
    'Moves the caster, or another ASC, in a straight line.',
    {
      to: [point, 'Where to, such as =positionOf(event.data).'],
      ms: [nonNegative, 'How long it takes.'],
      asc: [oneAsc, 'Whom to move. Default: the caster.'],
    },
    'to',
    'ms',
  ],
  spawnActor: [
    "Has the game's spatial.spawn make something.",
    { actor: [text, 'What to make.'], at: [point, 'Where. Default: at the caster.'], data: [json, 'For the game.'] },
    'actor',
  ],
  playMontageAndWait: [
    "Plays an animation's timeline.",
    {
      montage: [montage, 'The timeline.'],
      rate: [positive, 'Default 1.'],
      section: [text, 'Plays only this section.'],
    },
    'montage',
  ],
  waitGameplayEvent: [
    'Finishes with the payload of a gameplay event.',
    { ...ofTag, exact: [flag, 'Leaves out tags under it.'] },
    'tag',
  ],
  waitGameplayTagAdded: ['Finishes when a tag is held.', ofTag, 'tag'],
  waitGameplayTagRemoved: ['Finishes when a tag is not held.', ofTag, 'tag'],
  waitGameplayTagCountChanged: ["Finishes when a tag's count changes.", ofTag, 'tag'],
  waitGameplayTagQuery: [
    'Finishes when a query of tags passes.',
    { ...watching, query: [tagQuery, 'The query.'], matches: [flag, 'With false, it waits for the query to fail.'] },
    'query',
  ],
  waitAttributeChange: [
    'Finishes when an attribute changes.',
    { ...threshold, attribute: watched, sourceRequirements: [requirements, 'What the one who causes it must meet.'] },
    'attribute',
  ],
  waitAttributeChangeThreshold: [
    'Finishes when an attribute passes a comparison.',
    { ...threshold, attribute: watched },
    'attribute',
    'comparison',
    'value',
  ],
  waitAttributeChangeRatioThreshold: [
    'Finishes when one attribute divided by another passes a comparison.',
    { ...threshold, numerator: [attribute, 'Such as health.'], denominator: [attribute, 'Such as maxHealth.'] },
    'numerator',
    'denominator',
    'comparison',
    'value',
  ],
  waitEffectApplied: [
    'Finishes when an effect is applied.',
    { ...watching, query, bySelf: [flag, 'Watches the effects that it applies, and not those that it gets.'] },
  ],
  waitEffectRemoved: ['Finishes when an effect goes.', ofEffect],
  waitEffectStackChange: ["Finishes when an effect's stacks change.", ofEffect],
  waitEffectBlockedByImmunity: ['Finishes when an immunity refuses an effect.', { ...watching, query }],
  waitAbilityActivate: ['Finishes when an ability starts.', ofAbility],
  waitAbilityCommit: ['Finishes when an ability commits.', ofAbility],
  waitAbilityEnd: ['Finishes when an ability ends.', ofAbility],
  waitNetSync: [
    'Has the client and the server wait for each other.',
    {
      wait: [oneOf('both', 'server', 'client'), 'Who waits. Default both.'],
      timeout: [positive, 'Cancels the ability after this many milliseconds. Default 5000.'],
    },
  ],
  waitServerConfirm: ['Has a client wait until its activation is accepted.', {}],
};

const name = [text, "What the task's events carry, and what confirms, cancels or ends it by name."] as const;

export const builtInTasks: Readonly<Record<string, TaskEntry & { readonly logic: AnyActorLogic }>> = Object.fromEntries(
  Object.entries(described).map(([id, [about, input, ...required]]) => [
    id,
    {
      about,
      logic: library[id as TaskName],
      input: named(id, () => fields<Record<string, Field>, string>({ ...input, name }, ...required)),
    },
  ]),
);

/** The events that built-in tasks send, for completion and to catch a misspelling. */
export const taskEvents: readonly string[] = Object.entries({
  target: 'valid cancelled',
  input: 'pressed released confirmed cancelled timedOut',
  repeat: 'performed',
  event: 'received',
  tag: 'added removed countChanged queryMet',
  attribute: 'changed threshold ratioThreshold',
  effect: 'applied removed stackChanged blocked invalidHandle',
  ability: 'activated committed ended',
  montage: 'blendOut completed interrupted cancelled',
  spawn: 'succeeded didNotSpawn',
  overlap: 'began',
}).flatMap(([subject, verbs]) => verbs.split(' ').map((verb) => `${subject}.${verb}`));
