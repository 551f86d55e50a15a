import type { VNode } from 'preact';
import type { Range } from '../../protocol/common.js';
import type { Frame, Selection } from '../../protocol/frame.js';
import { LongList } from '../long-list.js';

interface Props {
  readonly frame: Frame;
  readonly search: string;
  readonly onSearch: (search: string) => void;
  readonly onRange: (range: Range) => void;
  readonly onSelect: (selection: Selection) => void;
}

const keyOf = ({ asc, spec, actor, connection }: Selection): string => JSON.stringify([asc, spec, actor, connection]);

export function TreePanel({ frame: { tree, selection }, search, onSearch, onRange, onSelect }: Props): VNode {
  return (
    <section class="tree" aria-label="Actors">
      <header>
        <input
          type="search"
          placeholder="Find an ASC"
          aria-label="Find an ASC"
          value={search}
          onInput={(event) => onSearch(event.currentTarget.value)}
        />
      </header>
      <LongList rowHeight={24} total={tree.total} from={tree.from} onRange={onRange}>
        {tree.rows.map((row) => (
          <button
            key={keyOf(row.selection)}
            class={`row ${row.kind}${row.active ? ' active' : ''}`}
            style={{ paddingLeft: `${10 + row.depth * 13}px` }}
            title={`${row.name} ${row.status}`}
            aria-current={keyOf(row.selection) === keyOf(selection)}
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
