import type { AnyTransitionDefinition } from 'xstate';
import { toMillis } from '../../../kernel/timer.js';
import { eventName } from '../../../machines/xstate/chart-labels.js';
import type { Tone } from '../../protocol/common.js';
import type { LogLine, LogQuery, Topic } from '../../protocol/history.js';
import { figure } from '../figure.js';
import type { Entry, EntryKind, History } from './history.js';

const MAX_LINES = 200;

const change = ({ detail, extra }: Entry): string => `${figure(detail as number)} → ${figure(extra as number)}`;
const from = ({ detail, asc }: Entry): string => (detail && detail !== asc ? ` from ${detail}` : '');

/** The library's own failure tags only repeat the reason. */
const culprits = (tags: string[]): string[] => tags.filter((tag) => !tag.startsWith('Ability.ActivateFail.'));

function move(transition: AnyTransitionDefinition): string {
  const targets = (transition.target ?? []).map(({ key }) => ` → ${key}`);
  return `${transition.source.key}${targets.join('')} (${eventName(transition)})`;
}

/** Each kind's topic, and the words that follow the entry's name. */
const wording: Record<EntryKind, [Topic, (entry: Entry) => string]> = {
  activated: ['ability', () => 'activated'],
  committed: ['ability', () => 'committed'],
  refused: ['ability', ({ detail, extra }) => `refused: ${[detail, ...culprits(extra as string[])].join(' ')}`],
  ended: ['ability', ({ detail }) => (detail ? 'cancelled' : 'ended')],
  transition: ['state', ({ detail }) => move(detail as AnyTransitionDefinition)],
  taskStarted: ['task', ({ extra }) => `started by ${extra}`],
  taskEnded: ['task', ({ detail }) => (detail === 'error' ? 'failed' : `${detail}`)],
  effectApplied: ['effect', (entry) => `applied${from(entry)}`],
  effectRemoved: ['effect', ({ detail }) => (detail ? 'expired' : 'removed')],
  effectStacked: ['effect', (entry) => `stacks ${change(entry)}`],
  effectBlocked: ['effect', () => 'blocked by an immunity'],
  attribute: ['attribute', change],
  tag: ['tag', change],
  cue: ['cue', ({ detail }) => `${detail}`],
  input: ['input', ({ detail }) => (typeof detail === 'string' || typeof detail === 'number' ? `${detail}` : '')],
  gameplayEvent: ['input', (entry) => `sent${from(entry)}`],
  projectile: ['ability', ({ key, detail }) => `#${key} ${detail}`],
  prediction: ['net', ({ detail }) => (detail ? 'prediction accepted' : 'prediction rejected')],
};

export const topicOf = (entry: Entry): Topic => wording[entry.kind][0];
export const outcomeOf = (entry: Entry): string => wording[entry.kind][1](entry);

export function toneOf({ kind, detail }: Entry): Tone {
  if (kind === 'prediction') return detail ? 'good' : 'bad';
  const failed = (kind === 'ended' && detail) || (kind === 'taskEnded' && detail === 'error');
  return failed || kind === 'refused' || kind === 'effectBlocked' ? 'bad' : 'plain';
}

/** The latest lines that have every word of the filter, newest first. */
export function logView(history: History, query: LogQuery, selected: string | undefined): LogLine[] {
  const words = query.text.toLowerCase().split(/\s+/).filter(Boolean);
  const lines: LogLine[] = [];
  history.findLast((entry) => {
    const { serial, asc } = entry;
    const topic = topicOf(entry);
    if ((query.selectedOnly && asc !== selected) || query.hidden.includes(topic)) return false;
    const textOf = (): string => `${entry.name} ${outcomeOf(entry)}`.trimEnd();
    if (!words.every((word) => (entry.text ??= `${asc} ${textOf()}`.toLowerCase()).includes(word))) return false;
    return (
      lines.push({ serial, at: toMillis(entry.at), asc, topic, text: textOf(), tone: toneOf(entry) }) === MAX_LINES
    );
  });
  return lines;
}
