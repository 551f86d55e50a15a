import type { VNode } from 'preact';
import type { Frame, Selection } from '../../protocol/frame.js';
import type { LogQuery, TimelineQuery } from '../../protocol/history.js';
import { Tabs } from '../tabs.js';
import { LogFilters, LogPanel } from './log-panel.js';
import { TimelineFilters, TimelinePanel } from './timeline-panel.js';

export interface HistoryState {
  readonly tab: 'Timeline' | 'Log';
  readonly timeline: TimelineQuery;
  readonly log: LogQuery;
}

export const firstHistory: HistoryState = {
  tab: 'Timeline',
  timeline: { span: 10_000, from: 0, count: 20 },
  log: { text: '', hidden: [], selectedOnly: false },
};

interface Props {
  readonly frame: Frame;
  readonly state: HistoryState;
  readonly onChange: (change: (old: HistoryState) => HistoryState) => void;
  readonly onSelect: (selection: Selection) => void;
}

export function HistoryPanel({ frame, state: { tab, timeline, log }, onChange, onSelect }: Props): VNode {
  const set = (changes: Partial<HistoryState>): void => onChange((old) => ({ ...old, ...changes }));
  const changeTimeline = (changes: Partial<TimelineQuery>): void =>
    onChange((old) => ({ ...old, timeline: { ...old.timeline, ...changes } }));
  return (
    <section class="history" aria-label="History">
      <header>
        <Tabs label="History" names={['Timeline', 'Log']} chosen={tab} onChoose={(name) => set({ tab: name })} />
        {tab === 'Log' ? (
          <LogFilters query={log} onChange={(next) => set({ log: next })} />
        ) : (
          <TimelineFilters query={timeline} onChange={changeTimeline} />
        )}
      </header>
      {frame.log && <LogPanel lines={frame.log} since={frame.logSince} />}
      {frame.timeline && (
        <TimelinePanel
          frame={frame}
          view={frame.timeline}
          span={timeline.span}
          onChange={changeTimeline}
          onSelect={onSelect}
        />
      )}
    </section>
  );
}
