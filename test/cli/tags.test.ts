import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import ts from 'typescript';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { run } from '../../src/cli/run.js';

let folder: string;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'xstate-abilities-'))));
afterEach(() => rmSync(folder, { recursive: true }));

function write(name: string, content: string | Uint8Array): string {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

async function cli(...args: string[]) {
  const result = { out: '', error: '' };
  const relative = (text: string) => text.replaceAll(folder + sep, '');
  const code = await run(args, {
    out: (text) => (result.out += relative(text)),
    error: (text) => (result.error += relative(text)),
  });
  return { code, ...result };
}

/** Runs a generated module, and gives its tag list and the globals that it leaves behind. */
function evaluate(source: string) {
  const { outputText } = ts.transpileModule(source, { compilerOptions: { module: ts.ModuleKind.CommonJS } });
  const globals = { exports: {} as { tagList?: unknown } };
  runInNewContext(outputText, globals);
  return { tagList: JSON.parse(JSON.stringify(globals.exports.tagList)), globals: Object.keys(globals) };
}

const tag = (name: string) => `+GameplayTagList=(Tag="${name}",DevComment="")\n`;
const redirect = (from: string, to: string) => `+GameplayTagRedirects=(OldTagName="${from}",NewTagName="${to}")\n`;

describe('xstate-abilities tags', () => {
  it('merges INI files, CSV files and folders into one list', async () => {
    write('Tags/deep/b.INI', Buffer.from(`\uFEFF${tag('状态.B')}`, 'utf16le'));
    write('Tags/notes.txt', 'not a tag list');
    const ini = write('a.ini', tag('State.Stun') + redirect('State.Dazed', 'State.Stun'));
    const csv = write('c.csv', 'Tag,DevComment\nstate.stun,No moving');
    const { out } = await cli('tags', ini, join(folder, 'Tags'), csv);
    expect(evaluate(out).tagList).toEqual({
      tags: [
        { tag: 'State.Stun', comment: 'No moving' },
        { tag: '状态.B', comment: '' },
      ],
      redirects: [{ from: 'State.Dazed', to: 'State.Stun' }],
    });
  });

  it('writes to --out what it would print, making the folder', async () => {
    const ini = write('a.ini', tag('A') + tag('B'));
    const out = join(folder, 'src', 'tags.ts');
    expect(await cli('tags', ini, '--out', out)).toEqual({
      code: 0,
      out: `Wrote 2 tags to src${sep}tags.ts\n`,
      error: '',
    });
    expect(readFileSync(out, 'utf8')).toBe((await cli('tags', ini)).out);
  });

  it('registers the tags and their ancestors with the compiler, and nothing else', async () => {
    const ini = write('a.ini', tag('State.Debuff.Stun') + tag('Odd .Name') + redirect('Old', 'State'));
    await cli('tags', ini, '-o', join(folder, 'tags.ts'));
    write('node_modules/xstate-abilities/index.d.ts', 'export interface Register {}');
    const names = ['State', 'State.Debuff', 'State.Debuff.Stun', 'Odd .Name', 'State.Debuf', 'Old', 'Odd '];
    const game = write(
      'game.ts',
      `import type { Register } from 'xstate-abilities';
       export const tags: Register['tag'][] = ${JSON.stringify(names)};`,
    );
    const options = { strict: true, skipLibCheck: true, types: [], lib: ['lib.es5.d.ts'] };
    const diagnostics = ts.getPreEmitDiagnostics(ts.createProgram([game, join(folder, 'tags.ts')], options));
    const refused = diagnostics.map(({ file, start, length }) => file?.text.slice(start, start! + length!));
    expect(refused).toEqual(['"State.Debuf"', '"Old"', '"Odd "']);
  });

  it('never turns a comment or a tag into code', async () => {
    const breakers = ['*/', '/*', '//', '"', "'", '`', '${', '}', '\\', '\n', '\u2028', '\u202e', '\u{e0041}'];
    const piece = fc.constantFrom(...breakers, '</script>', ';globalThis.ran=1;');
    const property = fc.asyncProperty(fc.array(piece, { maxLength: 8 }), async (pieces) => {
      const comment = `a${pieces.join('')}z`;
      const name = comment.replace(/["'\n\u2028]/g, '');
      const { out } = await cli('tags', write('a.csv', `Tag,DevComment\n${name},"${comment.replaceAll('"', '""')}"`));
      expect(evaluate(out)).toEqual({
        tagList: { tags: [{ tag: name, comment }], redirects: [] },
        globals: ['exports'],
      });
      expect(out).not.toMatch(/[^\n -~]|<\/script/);
    });
    await fc.assert(property, { seed: 6, numRuns: 60 });
  });

  it('names the file, line and column of a fault, and leaves the output as it was', async () => {
    const out = write('tags.ts', 'earlier');
    const files = [write('good.ini', tag('A')), write('bad.ini', tag('A') + tag('B..C'))];
    expect(await cli('tags', ...files, '--out', out)).toEqual({
      code: 1,
      out: '',
      error: 'bad.ini:2:23: The tag "B..C" has an empty segment.\n',
    });
    expect(readFileSync(out, 'utf8')).toBe('earlier');
  });

  it('reads a table in JSON, never overwrites one, and prints warnings apart from the module', async () => {
    const files = [write('a.json', '[{ "Name": "Row", "Tag": "A.B" }]'), write('b.csv', 'Tag\nTotal')];
    const { code, out, error } = await cli('tags', ...files);
    expect(code).toBe(0);
    expect(evaluate(out).tagList.tags[0]).toEqual({ tag: 'A.B', comment: '' });
    expect(error).toMatch(/^warning: b\.csv:2:1: The row "Total" .*\n$/);
    expect((await cli('tags', files[1]!, '--out', files[0]!)).code).toBe(2);
  });

  it('fails when redirects of two files disagree', async () => {
    const files = [write('a.ini', tag('B') + redirect('A', 'B')), write('b.ini', redirect('A', 'C'))];
    expect(await cli('tags', ...files)).toEqual({
      code: 1,
      out: '',
      error: 'b.ini: "A" is redirected to both "B" and "C". Remove one.\n',
    });
  });

  it('fails when a file is missing, or there is no tag to register', async () => {
    const failure = (error: string) => ({ code: 1, out: '', error: `${error}\n` });
    expect(await cli('tags', join(folder, 'no.ini'))).toEqual(failure('no.ini: no such file or directory'));
    expect(await cli('tags', dirname(write('Tags/a.txt', '')))).toEqual(
      failure('Tags: this folder holds no .ini file'),
    );
    expect(await cli('tags', write('a.ini', '; empty'))).toEqual(
      failure('The files hold no tags. Look in Config/Tags, or export the tag data table as CSV.'),
    );
  });

  it.each([
    [[], 'Name a command: diagram, tags'],
    [['tag'], 'Unknown command "tag". Did you mean "tags"?\nSee xstate-abilities --help\n'],
    [['tags'], 'Name at least one tag file.\nSee xstate-abilities tags --help\n'],
    [['tags', 'a.ini', '--output', 'a.ts'], "Unknown option '--output'"],
    [['tags', 'a.ini', '--out='], '--out needs a file name.'],
    [['tags', '--out', 'a.ini', 'b.ini'], '--out a.ini would overwrite a tag file. Name a .ts file.'],
    [['tags', 'a.txt', '--out', './a.txt'], '--out ./a.txt would overwrite a tag file. Name a .ts file.'],
  ])('exits with 2 for the command line %j', async (args, message) => {
    expect(await cli(...args)).toEqual({ code: 2, out: '', error: expect.stringContaining(message) });
  });

  it.each([
    [['--help'], /^Usage: xstate-abilities <command>.*\n {2}tags /s],
    [['tags', '-h'], /^Usage: xstate-abilities tags <files\.\.\.>.*--out/s],
    [['--version'], /^\d+\.\d+\.\d+/],
  ])('answers %j', async (args, pattern) => {
    expect(await cli(...args)).toEqual({ code: 0, out: expect.stringMatching(pattern), error: '' });
  });

  it('passes its output and its exit code to the shell', () => {
    const program = (file: string) =>
      spawnSync(process.execPath, ['--import', 'tsx', 'src/cli/main.ts', 'tags', file], { encoding: 'utf8' });
    expect(program(write('a.ini', tag('A')))).toMatchObject({ status: 0, stdout: expect.stringContaining('| "A";') });
    expect(program(write('b.ini', tag('')))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('b.ini:1:23'),
    });
  });
});
