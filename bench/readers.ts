import { parseAttributeTable, parseCurveTable, parseTagList } from 'xstate-abilities/unreal';
import { timeBest } from './timing.js';

/** How one reader's time grows with its file. */
export interface ReaderScaling {
  readonly reader: string;
  readonly rows: number;
  /** Milliseconds for `rows` rows. */
  readonly ms: number;
  /** Milliseconds for ten times as many. */
  readonly tenfoldMs: number;
  /** About 10 for a reader whose time is linear. */
  readonly ratio: number;
}

interface Reader {
  readonly name: string;
  read(bytes: Uint8Array): unknown;
  file(indexes: number[]): string[];
}

const readers: Reader[] = [
  {
    name: 'tag list, INI',
    read: parseTagList,
    file: (indexes) => [
      '[/Script/GameplayTags.GameplayTagsSettings]',
      ...indexes.map((i) =>
        i % 10 === 0
          ? `+GameplayTagRedirects=(OldTagName="Old.${i}",NewTagName="Old.${i + 10}")`
          : `+GameplayTagList=(Tag="State.Group${i % 50}.Tag${i}",DevComment="Row ${i}, \\"quoted\\"")`,
      ),
    ],
  },
  {
    name: 'tag list, CSV',
    read: parseTagList,
    file: (indexes) => ['Name,Tag,DevComment', ...indexes.map((i) => `${i},State.Tag${i},"Row ${i}, quoted"`)],
  },
  {
    name: 'curve table, CSV',
    read: parseCurveTable,
    file: (indexes) => ['---,1,5,10,20', ...indexes.map((i) => `Hero.Stat${i},${i},${i}.5,,${i * 2}`)],
  },
  {
    name: 'curve table, JSON',
    read: parseCurveTable,
    file: (indexes) => ['[', indexes.map((i) => `{ "Name": "Stat${i}", "1": ${i}, "5": ${i}.5 }`).join(',\n'), ']'],
  },
  {
    name: 'attribute table',
    read: parseAttributeTable,
    file: (indexes) => ['---,BaseValue,MinValue,MaxValue', ...indexes.map((i) => `Set.Stat${i},"${i}.5","0","1"`)],
  },
];

function time(reader: Reader, rows: number, reads: number): number {
  const bytes = new TextEncoder().encode(reader.file(Array.from({ length: rows }, (_, index) => index)).join('\n'));
  return timeBest(reads, () => reader.read(bytes))[0];
}

/** Times each reader of Unreal's files on `rows` rows and on ten times as many. */
export function measureReaders(rows = 5000): ReaderScaling[] {
  return readers.map((reader) => {
    // Both sizes read the same number of rows in a round, so both pay for their garbage.
    const ms = time(reader, rows, 10);
    const tenfoldMs = time(reader, rows * 10, 1);
    return { reader: reader.name, rows, ms, tenfoldMs, ratio: tenfoldMs / ms };
  });
}
