import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Range } from '../../protocol/common.js';
import { sameSelection, type Frame, type Selection } from '../../protocol/frame.js';
import { LongList } from '../long-list.js';

interface Props {
  readonly frame: Frame;
  readonly search: string;
  readonly onSearch: (search: string) => void;
  readonly onRange: (range: Range) => void;
  readonly onSelect: (selection: Selection) => void;
}

const ROW_HEIGHT = 24;

export function TreePanel({ frame: { tree, selection }, search, onSearch, onRange, onSelect }: Props): VNode {
  // Enter may come before the results of what was typed.
  const [choosing, setChoosing] = useState(false);
  useEffect(() => {
    if (!choosing || tree.search !== search) return;
    setChoosing(false);
    if (tree.found) onSelect(tree.found);
  });
  // The list follows the selection, and not the selected row's index, which changes as others come and go.
  const reveal = useMemo(() => tree.selected, [JSON.stringify(selection), tree.search]);
  function onKeyDown(event: KeyboardEvent): void {
    if (!/^(Arrow(Up|Down)|Page(Up|Down)|Home|End)$/.test(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    const next = tree.keys[event.key];
    if (next) onSelect(next);
  }
  const label = 'The arrow keys choose a row, and Page Up and Page Down an ASC';
  return (
    <section class="tree" aria-label="Actors">
      <header>
        <input
          type="search"
          placeholder="Find an ASC"
          aria-label="Find an ASC"
          value={search}
          onInput={(event) => onSearch(event.currentTarget.value)}
          onKeyDown={(event) => event.key === 'Enter' && setChoosing(true)}
        />
      </header>
      <LongList
        rowHeight={ROW_HEIGHT}
        keys={{ label, onKeyDown }}
        reveal={reveal}
        total={tree.total}
        from={tree.from}
        onRange={onRange}
      >
        {tree.rows.map((row) => (
          <button
            key={JSON.stringify(row.selection)}
            tabIndex={-1}
            class={`row ${row.kind}${row.active ? ' active' : ''}`}
            style={{ paddingLeft: `${10 + row.depth * 13}px` }}
            title={`${row.name} ${row.status}`}
            aria-current={sameSelection(row.selection, selection)}
            onClick={() => onSelect(row.selection)}
          >
            <i class="dot" />
            <span class="name">{row.name}</span>
            <span class="status">{row.status}</span>
          </button>
        ))}
        {tree.total === 0 && <p class="none">{search ? 'No ASC matches.' : 'No ASCs yet.'}</p>}
      </LongList>
    </section>
  );
}
