import { toMillis } from '../../../kernel/timer.js';
import { MAX_LOG_LINES, type LogLine, type LogQuery } from '../../protocol/history.js';
import type { Entry, History } from './history.js';
import { nameOf, outcomeOf, toneOf, topicOf, whyOf } from './wording.js';

function textOf(entry: Entry): string {
  const why = whyOf(entry);
  return `${nameOf(entry)} ${outcomeOf(entry)}${why ? `: ${why}` : ''}`.trim();
}

/** The latest lines that have every word of the filter, newest first. A line about the whole world concerns every ASC. */
export function logView(history: Pick<History, 'findLast'>, query: LogQuery, selected: string | undefined): LogLine[] {
  const words = query.text.toLowerCase().split(/\s+/).filter(Boolean);
  const lines: LogLine[] = [];
  history.findLast((entry) => {
    const { serial, asc } = entry;
    const [topic, tone] = [topicOf(entry), toneOf(entry)];
    if ((query.selectedOnly && asc !== '' && asc !== selected) || query.hidden.includes(topic)) return false;
    if (query.problemsOnly && tone !== 'bad') return false;
    if (!words.every((word) => (entry.text ??= `${asc} ${topic} ${textOf(entry)}`.toLowerCase()).includes(word)))
      return false;
    return lines.push({ serial, at: toMillis(entry.at), asc, topic, text: textOf(entry), tone }) === MAX_LOG_LINES;
  });
  return lines;
}
