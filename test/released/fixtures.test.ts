// The files in test/fixtures/released-v1 were written by the first release (commit 9ac583b), and must never be made
// again or edited. They stand for what players have on disk: if a test here fails, mend the library.
//
// Each game has a save from after its opening. Each but the server's also has a recording of its opening and steps
// ("whole"), and one of its steps alone, which starts in mid-cast ("resumed"). Beside each file is a trace of what that
// release showed when it opened it.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { abilitiesGame } from './abilities-game.js';
import { aimingGame } from './aiming-game.js';
import { chartsGame } from './charts-game.js';
import { effectsGame } from './effects-game.js';
import { serverGame } from './server-game.js';
import { tasksGame } from './tasks-game.js';
import { traceRecording, traceSave } from './traces.js';
import { immediateTasks, optionalFields, recordedCalls, references, targeters, waitingTasks } from './version-1.js';

const read = (name: string): any =>
  JSON.parse(readFileSync(new URL(`../fixtures/released-v1/${name}.json`, import.meta.url), 'utf8'));

const localGames = [tasksGame, aimingGame, chartsGame, effectsGame, abilitiesGame];
const games = [...localGames, serverGame];
const recordings = localGames.flatMap((game) =>
  ['whole', 'resumed'].map((kind) => ({ game, file: `${game.name}.${kind}` })),
);

describe('what the first release wrote', () => {
  test.each(games)('the save of $name opens and carries on as it did then', (game) => {
    expect(traceSave(game, read(`${game.name}.save`))).toEqual(read(`${game.name}.save.trace`));
  });

  test.each(recordings)('the recording $file replays to its end as it did then', ({ game, file }) => {
    const { trace, divergence } = traceRecording(game, read(`${file}.recording`));
    expect(divergence).toBeUndefined();
    expect(trace).toEqual(read(`${file}.recording.trace`));
  });
});

describe('the fixtures', () => {
  const saves = games.map(({ name }) => read(`${name}.save`));
  const calls = recordings.flatMap(({ file }) => read(`${file}.recording`).calls);
  const at = (path: string): any[] =>
    path.split('.').reduce((records, key) => (key ? records.flatMap((record) => record[key] ?? []) : records), saves);
  const within = (value: any): any[] =>
    typeof value === 'object' && value !== null ? [value, ...Object.values(value).flatMap(within)] : [];
  const missing = (wanted: string[], found: unknown[]): string[] => wanted.filter((name) => !found.includes(name));

  test('are all of version 1', () => {
    const files = [...saves, ...recordings.map(({ file }) => read(`${file}.recording`))];
    expect(new Set(files.map(({ version }) => version))).toEqual(new Set([1]));
  });

  test('hold every task that can wait, running', () => {
    expect(missing(waitingTasks, at('ascs.activations.children.task.id'))).toEqual([]);
  });

  test('hold every targeter, aiming', () => {
    expect(missing(targeters, at('ascs.activations.children.task.input.targeter.id'))).toEqual([]);
  });

  test('hold every optional field of a save', () => {
    const wanted = Object.entries(optionalFields).flatMap(([path, names]) => names.map((name) => `${path}.${name}`));
    expect(wanted.filter((path) => at(path).length === 0)).toEqual([]);
  });

  test('hold every kind of reference', () => {
    expect(
      missing(
        references,
        within(saves).map(({ $ }) => $),
      ),
    ).toEqual([]);
  });

  test('hold every kind of recorded call, and answers about geometry', () => {
    const wanted = Object.entries(recordedCalls).flatMap(([on, names]) => names.map((name) => `${on}.${name}`));
    expect(
      missing(
        wanted,
        calls.map(({ on, name }) => `${on?.$ ?? 'world'}.${name}`),
      ),
    ).toEqual([]);
    expect(calls.some(({ answers }) => answers)).toBe(true);
  });

  test('take every task to its finish in a recording', () => {
    const heard = recordings.flatMap(({ file }) => read(`${file}.recording.trace`)).flatMap((sight) => sight.heard);
    // The abilities that wait on the other tasks are named after them.
    const abilities: Record<string, string> = {
      moveToLocation: 'dash',
      spawnActor: 'summon',
      waitOverlap: 'trap',
      waitTargetData: 'cone',
    };
    const finished = (task: string): boolean =>
      heard.some((line) => line.includes(`=${abilities[task] ?? task}: done`));
    expect([...waitingTasks, ...immediateTasks].filter((task) => !finished(task))).toEqual([]);
  });
});
