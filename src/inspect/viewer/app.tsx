import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Range } from '../protocol/common.js';
import type { Frame, Selection, Source, Theme } from '../protocol/frame.js';
import { useFocus } from './hooks/use-focus.js';
import { useFrames } from './hooks/use-frames.js';
import { useSize } from './hooks/use-size.js';
import { useTheme } from './hooks/use-theme.js';
import { arrange, type Panel } from './layout.js';
import { AscPanel } from './panels/asc-panel.js';
import { ChartPanel } from './panels/chart-panel.js';
import { firstHistory, HistoryPanel } from './panels/history-panel.js';
import { HostPanel } from './panels/host-panel.js';
import { TreePanel } from './panels/tree-panel.js';
import { StagePanel } from './stage/stage-panel.js';
import { Tabs } from './tabs.js';
import { Toolbar } from './toolbar.js';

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
  const [theme, switchTheme] = useTheme(given.theme);
  const [world, setWorld] = useState(0);
  const [selection, setSelection] = useState<Selection>({ asc: select });
  const [follow, setFollow] = useState(true);
  const [lifecycle, setLifecycle] = useState<string>();
  const [search, setSearch] = useState('');
  const [tree, setTree] = useState<Range>({ from: 0, count: 50 });
  const [history, setHistory] = useState(firstHistory);
  const [panel, setPanel] = useState<Panel>();
  const [notice, setNotice] = useState<{ text: string }>();
  const latest = useRef<Frame>(undefined);
  useFocus(root);

  function onFrame(next: Frame): void {
    latest.current = next;
    if (next.problem) setNotice({ text: next.problem });
  }
  const isVisible = (): boolean => !root.current?.ownerDocument.hidden && !!root.current?.offsetWidth;
  const { classes, tabs, chosen, shows } = arrange(latest.current, useSize(root).width, panel);
  const past = history.tab === 'Log' ? { log: history.log } : { timeline: history.timeline };
  const query = {
    world,
    selection,
    follow,
    lifecycle,
    search,
    tree,
    stage: shows('Stage'),
    ...(shows('History') && past),
  };
  const { frame, outage, send } = useFrames(source, query, isVisible, onFrame);
  useEffect(() => {
    const timer = notice && setTimeout(() => setNotice(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  function panels(frame: Frame): VNode {
    const { worlds, host, replay } = frame;
    const live = frame.controls && !replay && !outage;
    // A spec, an actor and a connection have other numbers in another world.
    const chooseWorld = (name: string): void => (
      setWorld(worlds.indexOf(name)),
      setSelection({ asc: frame.selection.asc })
    );
    return (
      <div class={`panels ${classes}${outage ? ' lost' : ''}`}>
        <Toolbar frame={frame} outage={outage} send={send} onTheme={switchTheme}>
          {worlds.length > 1 && !replay && (
            <Tabs label="Worlds" names={worlds} chosen={worlds[world]!} onChoose={chooseWorld} />
          )}
          {tabs.length > 0 && <Tabs label="Panels" names={tabs} chosen={chosen} onChoose={setPanel} />}
        </Toolbar>
        {host && shows('Studio') && <HostPanel view={host} live={live} send={send} />}
        {shows('Actors') && (
          <TreePanel frame={frame} search={search} onSearch={setSearch} onRange={setTree} onSelect={setSelection} />
        )}
        {shows('ASC') && <AscPanel frame={frame} live={live} send={send} onSelect={setSelection} />}
        {shows('Chart') && (
          <ChartPanel
            view={frame.chart}
            following={follow && frame.selection.spec === undefined && frame.selection.connection === undefined}
            onLifecycle={setLifecycle}
            onFollow={(wanted) => (setFollow(wanted), setSelection({ asc: frame.selection.asc }))}
          />
        )}
        {shows('Stage') && <StagePanel frame={frame} live={live} send={send} onSelect={setSelection} />}
        {shows('History') && (
          <HistoryPanel frame={frame} state={history} onChange={setHistory} onSelect={setSelection} />
        )}
      </div>
    );
  }

  return (
    <div class={`inspector ${theme}`} ref={root} onKeyDown={keepTyping} onMouseDown={leaveFocus}>
      {frame ? panels(frame) : <p class="empty">{outage?.reason ?? 'Connecting…'}</p>}
      {notice && (
        <button class="notice" onClick={() => setNotice(undefined)}>
          <span role="alert">{notice.text}</span>
        </button>
      )}
    </div>
  );
}
