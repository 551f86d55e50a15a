import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Range } from '../protocol/common.js';
import type { Frame, Selection, Source, Theme } from '../protocol/frame.js';
import type { LogQuery, TimelineQuery } from '../protocol/history.js';
import { AscPanel } from './panels/asc-panel.js';
import { ChartPanel } from './panels/chart-panel.js';
import { HostPanel } from './panels/host-panel.js';
import { LogFilters, LogPanel } from './panels/log-panel.js';
import { TimelineFilters, TimelinePanel } from './panels/timeline-panel.js';
import { TreePanel } from './panels/tree-panel.js';
import { StagePanel } from './stage/stage-panel.js';
import { Toolbar } from './toolbar.js';
import { useFrames } from './use-frames.js';

const NOTICE_MS = 5000;

interface Props {
  readonly source: Source;
  readonly theme: Theme;
  readonly select?: string | undefined;
}

/** What is typed into a field is not for the game's key handlers. */
function keepTyping(event: KeyboardEvent): void {
  if ((event.target as Element).tagName === 'INPUT') event.stopPropagation();
}

/** A clicked button must not take the focus, or the game's space bar would press it again. */
function leaveFocus(event: MouseEvent): void {
  if ((event.target as Element).closest('button')) event.preventDefault();
}

export function App({ source, select, ...given }: Props): VNode {
  const root = useRef<HTMLDivElement>(null);
  const [theme, setTheme] = useState(given.theme);
  const [selection, setSelection] = useState<Selection>({ asc: select });
  const [follow, setFollow] = useState(true);
  const [lifecycle, setLifecycle] = useState<string>();
  const [search, setSearch] = useState('');
  const [tree, setTree] = useState<Range>({ from: 0, count: 50 });
  const [tab, setTab] = useState<'Timeline' | 'Log'>('Timeline');
  const [timeline, setTimeline] = useState<TimelineQuery>({ span: 10_000, from: 0, count: 20 });
  const [log, setLog] = useState<LogQuery>({ text: '', hidden: [], selectedOnly: false });
  const [notice, setNotice] = useState<{ text: string }>();

  function onFrame(next: Frame): void {
    if (next.problem) setNotice({ text: next.problem });
  }
  const isVisible = (): boolean => !root.current?.ownerDocument.hidden && !!root.current?.offsetWidth;
  const query = {
    selection,
    follow,
    lifecycle,
    search,
    tree,
    stage: true,
    ...(tab === 'Log' ? { log } : { timeline }),
  };
  const { frame, lost, send } = useFrames(source, query, isVisible, onFrame);
  useEffect(() => {
    const timer = notice && setTimeout(() => setNotice(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  const changeTimeline = (changes: Partial<TimelineQuery>): void => setTimeline((old) => ({ ...old, ...changes }));

  function switchTheme(): void {
    const isDark = theme === 'auto' ? matchMedia('(prefers-color-scheme: dark)').matches : theme === 'dark';
    setTheme(isDark ? 'light' : 'dark');
  }

  return (
    <div class={`inspector ${theme}`} ref={root} onKeyDown={keepTyping} onMouseDown={leaveFocus}>
      {frame ? (
        <div class={`panels${lost ? ' lost' : ''}${frame.host ? ' hosted' : ''}`}>
          <Toolbar frame={frame} lost={lost} send={send} onTheme={switchTheme} />
          {frame.host && <HostPanel view={frame.host} live={!frame.replay && !lost} send={send} />}
          <TreePanel frame={frame} search={search} onSearch={setSearch} onRange={setTree} onSelect={setSelection} />
          <ChartPanel
            view={frame.chart}
            following={follow && frame.selection.spec === undefined && frame.selection.connection === undefined}
            onLifecycle={setLifecycle}
            onFollow={(wanted) => (setFollow(wanted), setSelection({ asc: frame.selection.asc }))}
          />
          <StagePanel
            frame={frame}
            live={frame.controls && !frame.replay && !lost}
            send={send}
            onSelect={setSelection}
          />
          <AscPanel frame={frame} send={send} onSelect={setSelection} />
          <section class="history" aria-label="History">
            <header>
              <div class="tabs" role="tablist">
                {(['Timeline', 'Log'] as const).map((name) => (
                  <button key={name} role="tab" aria-selected={tab === name} onClick={() => setTab(name)}>
                    {name}
                  </button>
                ))}
              </div>
              {tab === 'Log' ? (
                <LogFilters query={log} onChange={setLog} />
              ) : (
                <TimelineFilters query={timeline} onChange={changeTimeline} />
              )}
            </header>
            {frame.log && <LogPanel lines={frame.log} />}
            {frame.timeline && (
              <TimelinePanel
                frame={frame}
                view={frame.timeline}
                span={timeline.span}
                onChange={changeTimeline}
                onSelect={setSelection}
              />
            )}
          </section>
        </div>
      ) : (
        <p class="empty">{lost ?? 'Connecting…'}</p>
      )}
      {notice && (
        <button class="notice" onClick={() => setNotice(undefined)}>
          <span role="alert">{notice.text}</span>
        </button>
      )}
    </div>
  );
}
