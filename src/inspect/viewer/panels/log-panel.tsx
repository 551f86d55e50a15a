import type { VNode } from 'preact';
import { MAX_LOG_LINES, topics, type LogLine, type LogQuery } from '../../protocol/history.js';
import { seconds } from '../seconds.js';

export function LogFilters({ query, onChange }: { query: LogQuery; onChange: (query: LogQuery) => void }): VNode {
  const { text, hidden, selectedOnly, problemsOnly = false } = query;
  return (
    <>
      <input
        type="search"
        placeholder="Filter"
        aria-label="Filter the log"
        value={text}
        onInput={(event) => onChange({ ...query, text: event.currentTarget.value })}
      />
      <button
        class="text"
        aria-pressed={selectedOnly}
        onClick={() => onChange({ ...query, selectedOnly: !selectedOnly })}
      >
        Selected ASC
      </button>
      <button
        class="text"
        title="Only what was refused, cancelled, rejected or thrown"
        aria-pressed={problemsOnly}
        onClick={() => onChange({ ...query, problemsOnly: !problemsOnly })}
      >
        Problems
      </button>
      <div class="legend">
        {topics.map((topic) => {
          const shown = !hidden.includes(topic);
          const toggled = shown ? [...hidden, topic] : hidden.filter((other) => other !== topic);
          return (
            <button
              key={topic}
              class={topic}
              aria-pressed={shown}
              onClick={() => onChange({ ...query, hidden: toggled })}
            >
              <i class="dot" />
              {topic}
            </button>
          );
        })}
      </div>
    </>
  );
}

export function LogPanel({ lines, since }: { lines: readonly LogLine[]; since: number }): VNode {
  return (
    <ol class="scroll log mono" aria-label="Events, newest first" tabIndex={0}>
      {lines.map(({ serial, at, asc, topic, text, tone }) => (
        <li key={serial} class={`${topic} ${tone}`}>
          <span class="at">{seconds(at, 3)}</span>
          <span class="who" title={asc}>
            <bdi>{asc}</bdi>
          </span>
          <span class="topic">{topic}</span>
          <span class="what">{text}</span>
        </li>
      ))}
      {lines.length === 0 && <li class="none">No events match.</li>}
      {since > 0 && lines.length < MAX_LOG_LINES && (
        <li class="none">There is no history before {seconds(since, 3)}.</li>
      )}
    </ol>
  );
}
