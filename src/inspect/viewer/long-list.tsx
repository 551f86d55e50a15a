import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Range } from '../protocol/common.js';
import { useSize } from './hooks/use-size.js';

const SPARE_ROWS = 6;

interface Props {
  readonly rowHeight: number;
  readonly total: number;
  /** The index of the first of `children`. */
  readonly from: number;
  readonly onRange: (range: Range) => void;
  /** Scrolls with the rows, above them. */
  readonly head?: ComponentChildren;
  /** With this the list is one tab stop. */
  readonly keys?: { readonly label: string; readonly onKeyDown: (event: KeyboardEvent) => void };
  /** A row to scroll into sight whenever it changes. */
  readonly reveal?: number;
  readonly children: ComponentChildren;
}

/** A scrolling list that asks only for the rows in sight. */
export function LongList({ rowHeight, total, from, onRange, head, keys, reveal = -1, children }: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  const rows = useRef<HTMLDivElement>(null);
  const [first, setFirst] = useState(0);
  const count = Math.ceil(useSize(box).height / rowHeight) + 2 * SPARE_ROWS;
  useEffect(() => onRange({ from: first, count }), [first, count]);
  useEffect(() => {
    if (reveal < 0) return;
    const list = box.current!;
    const top = rows.current!.offsetTop + reveal * rowHeight;
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + rowHeight - list.clientHeight));
  }, [reveal]);
  const onScroll = (): void =>
    setFirst(Math.max(0, Math.floor((box.current!.scrollTop - rows.current!.offsetTop) / rowHeight) - SPARE_ROWS));
  return (
    <div
      class="scroll"
      ref={box}
      onScroll={onScroll}
      role={keys && 'group'}
      tabIndex={keys && 0}
      aria-label={keys?.label}
      onKeyDown={keys?.onKeyDown}
    >
      {head}
      <div ref={rows} style={{ height: `${total * rowHeight}px`, paddingTop: `${from * rowHeight}px` }}>
        {children}
      </div>
    </div>
  );
}
