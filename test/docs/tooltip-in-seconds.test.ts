import { expect, test } from 'vitest';
import { createWorld, describeAbility, parseDefinitions } from 'xstate-abilities';
import { parse } from 'yaml';
import { readPage } from './pages.js';

test("the manual's data tooltip shows its cooldown in seconds", () => {
  const [, file] = /```yaml\n([^`]*)```/.exec(readPage('docs/tooltips.md'))!;
  const { abilities } = parseDefinitions(parse(file!));
  expect(describeAbility(createWorld().createAsc(), abilities['blink']!)).toMatchObject({
    text: 'Once every 1.5 s.',
    cooldown: 1500,
  });
});
