// What each kind of entry says. Words are put together when a viewer asks, and not when the entry is made.
import type { AnyTransitionDefinition } from 'xstate';
import type { TagHolder } from '../../../api/ability-types.js';
import type { EffectRefusal } from '../../../api/effect-types.js';
import type { Ending } from '../../../asc/state/activation.js';
import type { RefusedAttempt } from '../../../asc/state/asc-watcher.js';
import { endCauses, type EndMeaning } from '../../../asc/state/end-causes.js';
import { eventName } from '../../../machines/xstate/chart-labels.js';
import type { Tone } from '../../protocol/common.js';
import type { Topic } from '../../protocol/history.js';
import { figure } from '../figure.js';
import { readableTags } from '../readable-tag.js';
import type { Entry, EntryKind } from './history.js';
import { bareReason, holderWords, reasonWords, type Reason } from './reasons.js';

export type Cause = Pick<Ending, 'cause' | 'culprit' | 'cancelled'>;

/** The tags that an effect's requirements ask for and miss, and the holders of those that they forbid. */
export interface Unmet {
  readonly missing: readonly string[];
  readonly holders: readonly TagHolder[];
}

interface Wording {
  readonly topic: Topic;
  /** The words that follow the entry's name. */
  outcome(entry: Entry): string;
  why?(entry: Entry): string | undefined;
  tone?(entry: Entry): Tone;
}

const bad = (): Tone => 'bad';
const change = ({ detail, extra }: Entry): string => `${figure(detail as number)} → ${figure(extra as number)}`;
const from = ({ detail, asc }: Entry): string => (detail && detail !== asc ? ` from ${detail}` : '');
const detailText = ({ detail }: Entry): string => `${detail}`;
const extraText = ({ extra }: Entry): string | undefined => extra as string | undefined;
const reasons = ({ extra }: Entry): string | undefined => (extra ? reasonWords(extra as Reason[]) : undefined);

function move(transition: AnyTransitionDefinition): string {
  const targets = (transition.target ?? []).map(({ key }) => ` → ${key}`);
  return `${transition.source.key}${targets.join('')} (${eventName(transition)})`;
}

const refusers: Record<NonNullable<RefusedAttempt['via']> | 'unanswered', string> = {
  buffer: 'buffered press expired',
  client: "client's request refused",
  server: 'refused by the server',
  unanswered: 'got no answer from the server',
};

/** The causes of an end that is no cancel, and yet not the ability's own doing. */
const otherEnds: Partial<Record<Cause['cause'], string>> = {
  finishedUnpaid: 'after a failed commit',
  retriggered: 'by a retrigger',
  removed: 'by its removal',
  destroyed: 'by the destruction of its ASC',
  serverEnded: 'by the server',
  clientEnded: 'by its client',
};

function causeWords({ cause, culprit, cancelled }: Cause): string {
  const { by }: EndMeaning = endCauses[cause];
  if (!cancelled) return otherEnds[cause] ? ` ${otherEnds[cause]}` : '';
  return ` by ${by}${typeof culprit === 'string' ? ` ${cause === 'tagLost' ? readableTags(culprit) : culprit}` : ''}`;
}

function whyEnded({ detail, span }: Entry): string | undefined {
  const { cause, culprit } = detail as Cause;
  if (typeof culprit !== 'object') return span?.error;
  const checkedHere = cause === 'failedCommit' || cause === 'finishedUnpaid';
  return reasonWords((checkedHere && span?.unpaid) || [bareReason(culprit)]);
}

function endWords({ detail, span }: Entry): string {
  const { cancelled, culprit } = detail as Cause;
  const caller = cancelled && span?.caller && span.caller !== culprit ? `, in the ability ${span.caller}` : '';
  return `${cancelled ? 'cancelled' : 'ended'}${causeWords(detail as Cause)}${caller}`;
}

const effectRefusals: Partial<Record<EffectRefusal, string>> = {
  network: 'only the server may apply it',
  requirements: 'its tag requirements are not met',
  chance: 'it lost its roll',
  custom: 'its canApply refused',
  duration: 'it would last no time',
  stackLimit: 'it is at its stack limit',
  runaway: 'a runaway cascade',
};

function whyNotApplied({ detail, extra }: Entry): string {
  const { missing = [], holders = [] } = (extra ?? {}) as Partial<Unmet>;
  const parts = [
    ...missing.map((name) => `it needs ${readableTags(name)}`),
    ...holders.map((each) => `blocked by ${holderWords(each)}`),
  ];
  return parts.join(', ') || (effectRefusals[detail as EffectRefusal] ?? `${detail}`);
}

const wording: Record<EntryKind, Wording> = {
  activated: { topic: 'ability', outcome: ({ extra }) => (extra ? 'resumed' : 'activated') },
  committed: { topic: 'ability', outcome: () => 'committed' },
  refused: {
    topic: 'ability',
    outcome: ({ detail }) => refusers[detail as keyof typeof refusers] ?? 'refused',
    why: reasons,
    tone: bad,
  },
  commitRefused: { topic: 'ability', outcome: () => 'cannot commit', why: reasons, tone: bad },
  cancelRefused: {
    topic: 'ability',
    outcome: ({ detail }) => `not cancelled${causeWords(detail as Cause)}`,
    why: extraText,
    tone: bad,
  },
  noTarget: { topic: 'ability', outcome: () => 'found no valid target', tone: bad },
  ended: {
    topic: 'ability',
    outcome: endWords,
    why: whyEnded,
    tone: ({ detail }) =>
      (detail as Cause).cancelled || (detail as Cause).cause === 'finishedUnpaid' ? 'bad' : 'plain',
  },
  projectile: { topic: 'ability', outcome: ({ key, detail }) => `#${key} ${detail}` },
  transition: { topic: 'state', outcome: ({ detail }) => move(detail as AnyTransitionDefinition) },
  taskStarted: { topic: 'task', outcome: ({ extra }) => `started by ${extra}` },
  taskEnded: {
    topic: 'task',
    outcome: ({ detail }) => (detail === 'error' ? 'failed' : `${detail}`),
    tone: ({ detail }) => (detail === 'error' ? 'bad' : 'plain'),
  },
  effectApplied: { topic: 'effect', outcome: (entry) => `applied${from(entry)}` },
  effectRemoved: { topic: 'effect', outcome: ({ detail }) => (detail ? 'expired' : 'removed') },
  effectStacked: { topic: 'effect', outcome: (entry) => `stacks ${change(entry)}` },
  effectBlocked: {
    topic: 'effect',
    outcome: ({ detail }) => (detail ? `blocked by the immunity of ${detail}` : 'blocked by an immunity'),
    tone: bad,
  },
  effectRefused: {
    topic: 'effect',
    outcome: () => 'not applied',
    why: whyNotApplied,
    // Every predicted ability leaves some of its effects to the server.
    tone: ({ detail }) => (detail === 'network' ? 'plain' : 'bad'),
  },
  absorbed: {
    topic: 'effect',
    outcome: ({ detail, extra }) =>
      `absorbed ${figure(detail as number)}${extra ? `, ${figure(extra as number)} left` : ' and broke'}`,
  },
  attribute: { topic: 'attribute', outcome: change },
  tag: { topic: 'tag', outcome: change },
  cue: { topic: 'cue', outcome: detailText },
  input: {
    topic: 'input',
    outcome: ({ detail }) => (typeof detail === 'string' || typeof detail === 'number' ? `${detail}` : ''),
  },
  inputIgnored: { topic: 'input', outcome: detailText, why: extraText, tone: bad },
  gameplayEvent: { topic: 'input', outcome: (entry) => `sent${from(entry)}` },
  prediction: {
    topic: 'net',
    outcome: ({ detail }) => `prediction ${detail}`,
    why: reasons,
    tone: ({ detail }) => (detail === 'accepted' ? 'good' : 'bad'),
  },
  targetRefused: {
    topic: 'net',
    outcome: ({ detail }) => `client's target refused by ${detail}`,
    why: extraText,
    tone: bad,
  },
  error: { topic: 'world', outcome: () => 'threw', why: extraText, tone: bad },
  created: { topic: 'world', outcome: () => 'created' },
  destroyed: { topic: 'world', outcome: () => 'destroyed' },
  redefined: { topic: 'world', outcome: (entry) => `changed ${detailText(entry)}` },
};

export const nameOf = ({ kind, name }: Entry): string => (kind === 'tag' ? readableTags(name) : name);
export const topicOf = (entry: Entry): Topic => wording[entry.kind].topic;
export const outcomeOf = (entry: Entry): string => wording[entry.kind].outcome(entry);
export const whyOf = (entry: Entry): string | undefined => wording[entry.kind].why?.(entry);
export const toneOf = (entry: Entry): Tone => wording[entry.kind].tone?.(entry) ?? 'plain';
