import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openStudio } from '../../src/cli/studio/open-studio.js';
import type { Known } from '../../src/data/reading/known.js';
import { readPage } from '../docs/pages.js';

export interface StudioSetup {
  readonly given?: 'file' | 'folder';
  readonly known?: Known;
}

/** A studio on a new file with this text, until the test ends. */
export async function studioOn(text: string, { given = 'file', known = {} }: StudioSetup = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'studio-'));
  const file = join(folder, 'rules.yaml');
  writeFileSync(file, text);
  const { url, close } = await openStudio(
    [given === 'file' ? file : folder],
    { port: 0, known },
    { out: () => {}, error: () => {} },
  );
  onTestFinished(async () => {
    await close();
    rmSync(folder, { recursive: true });
  });
  return { url, file, save: (next: string) => writeFileSync(file, next) };
}

/** The designer's file after each step of the tutorial, made from the page's own blocks. */
export function tutorialFiles() {
  const blocks = [...readPage('docs/designer-tutorial.md').matchAll(/```yaml\n([^`]*)\n```/g)].map(([, text]) => text!);
  const [attributes, ability, damage, power, burn, params] = blocks as [string, string, string, string, string, string];
  if (blocks.length !== 6) throw new Error('The tutorial has a block that no test loads.');
  const fireball = `${attributes}\n${ability}\n`;
  const ranked = fireball.replace('damage: 80', damage);
  const powerful = ranked.replace('power: 50', power);
  const burning = powerful
    .replace('\nabilities:', `${burn.replace(/^/gm, '  ')}\n\nabilities:`)
    .replace(/params: .*\n$/, `${params}\n`);
  return { attributes, fireball, ranked, powerful, burning };
}
