import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { defineAttributes } from 'xstate-abilities';
import { run } from '../../src/cli/run.js';
import type { Control } from '../../src/inspect/protocol/frame.js';
import { viewerOf } from '../inspect/viewer-client.js';
import { studioOn, tutorialFiles, type StudioSetup } from './open-studio.js';

const tutorial = tutorialFiles();
const FIREBALL = 'ability fireball';
const command = (card: string, label: string, value?: number): Control => ({ type: 'command', card, label, value });
const soon = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 10_000 });

/** A studio with a viewer that has paused it, so that time moves only by steps. */
async function pausedStudio(text: string, setup?: StudioSetup) {
  const studio = await studioOn(text, setup);
  const { control } = await viewerOf(studio);
  const cards = async () => (await control()).host!.cards;
  const card = async (id: string) => (await cards()).find((each) => each.id === id);
  const fact = async (id: string, name: string) => (await card(id))?.facts.find((each) => each.name === name)?.value;
  const notices = async () => (await control()).host!.notices.map((notice) => notice.text).join('\n');
  async function pass(ms: number): Promise<void> {
    let { now } = await control({ type: 'pause' });
    for (const end = now + ms; now < end;) ({ now } = await control({ type: 'step' }));
  }
  await pass(0);
  const enemy = `body ${await fact('sandbox', 'aiming at')}`;
  const cast = () => control({ type: 'pause' }, command(FIREBALL, 'Press'), command('sandbox', 'Confirm'));
  return { ...studio, control, card, fact, notices, pass, enemy, cast };
}

test("the designer's tutorial gives the numbers that it says, from an empty file on", async () => {
  const { save, control, card, fact, notices, pass, enemy, cast } = await pausedStudio('');
  const tooltip = async () => (await card(FIREBALL))?.text;
  save(tutorial.attributes);
  await soon(() => fact(enemy, 'health')).toBe('500');
  expect(existsSync(/\$schema=node_modules\/xstate-abilities\/(.*)/.exec(tutorial.attributes)![1]!)).toBe(true);

  save(tutorial.fireball);
  await soon(tooltip).toBe('Deals 80 damage.');
  await control(command(FIREBALL, 'Press'), command('sandbox', 'Cancel'));
  expect(await fact('body caster', 'mana')).toBe('200');
  await cast();
  await pass(500);
  expect([await fact(enemy, 'health'), await fact('body caster', 'mana')]).toEqual(['420', '150']);

  save(tutorial.ranked);
  await soon(tooltip).toBe('Deals 110 damage.');
  await control(command(FIREBALL, 'Level', 2));
  expect(await tooltip()).toBe('Deals 150 damage.');
  save(tutorial.powerful);
  await soon(tooltip).toBe('Deals 180 damage.');
  expect(await fact(enemy, 'health')).toBe('420');

  save(tutorial.powerful.replace('source.power', 'source.powr'));
  await soon(notices).toMatch(/rules\.yaml:16:\d+: .*Did you mean "power"/);
  expect(await tooltip()).toBe('Deals 180 damage.');

  save(tutorial.burning);
  await soon(notices).toMatch(/^Reloaded/);
  await control(command('sandbox', 'Reset'));
  await cast();
  await pass(500);
  expect(await fact(enemy, 'health')).toBe('320');
  expect(await fact(enemy, 'burn')).toBeDefined();
  await pass(3000);
  expect([await fact(enemy, 'health'), await fact(enemy, 'burn')]).toEqual(['290', undefined]);
});

test("the tutorial's finished file passes the check", async () => {
  const { file } = await studioOn(tutorial.burning);
  let printed = '';
  const write = (text: string) => void (printed += text);
  expect(await run(['check', file], { out: write, error: write })).toBe(0);
  expect(printed).toMatch(/^No mistakes/);
});

test('the data may use attributes and functions from code', async () => {
  const known = { attributes: [defineAttributes({ rage: 21 })], functions: { twice: (x: number) => 2 * x } };
  const file = (formula: string) => `abilities: [{ id: roar, values: { volume: ${formula} } }]`;
  const { save, fact } = await pausedStudio(file('source.rage'), { known });
  expect(await fact('ability roar', 'volume')).toBe('21');
  save(file('twice(source.rage)'));
  await soon(() => fact('ability roar', 'volume')).toBe('42');
});

test('a save by renaming is followed each time, and a deleted ability goes', async () => {
  const { file, card, control } = await pausedStudio(tutorial.fireball);
  for (const id of ['frostbolt', 'spark']) {
    writeFileSync(`${file}.new`, tutorial.fireball.replace('id: fireball', `id: ${id}`));
    renameSync(`${file}.new`, file);
    await soon(() => card(`ability ${id}`)).toBeDefined();
    expect((await control()).asc!.abilities.map(({ name }) => name)).toEqual([id]);
  }
});

test('a file that is added to a folder is loaded, and followed', async () => {
  const { file, card } = await pausedStudio(tutorial.fireball, { given: 'folder' });
  for (const id of ['dash', 'blink']) {
    writeFileSync(file.replace('rules.yaml', 'more.yaml'), `abilities: [{ id: ${id} }]`);
    await soon(() => card(`ability ${id}`)).toBeDefined();
  }
});

test("a triggered ability is sent its event, with the caster's target", async () => {
  const { control, fact } = await pausedStudio(`${tutorial.attributes}
effects: [{ id: cut, modifiers: [{ attribute: health, op: add, magnitude: -7 }] }]
abilities:
  - id: riposte
    triggers: [{ tag: Hit.Taken }]
    activate: [{ type: applyEffect, params: { effect: cut, to: =event.target } }]`);
  await control(command('body enemy2', 'Aim here'), command('ability riposte', 'Send Hit.Taken'));
  expect([await fact('body enemy1', 'health'), await fact('body enemy2', 'health')]).toEqual(['500', '493']);
});

test('a sent event carries the magnitude that the designer has set', async () => {
  const { control, fact } = await pausedStudio(`${tutorial.attributes}
effects: [{ id: cut, modifiers: [{ attribute: health, op: add, magnitude: -caller.amount }] }]
abilities:
  - id: thorns
    triggers: [{ tag: Hit.Taken }]
    activate: [{ type: applyEffect, params: { effect: cut, to: =event.target, setByCaller: { amount: =event.magnitude / 2 } } }]`);
  await control(command('ability thorns', 'Send Hit.Taken'));
  expect(await fact('body enemy1', 'health')).toBe('495');
  await control(command('ability thorns', 'Magnitude', 60), command('ability thorns', 'Send Hit.Taken'));
  expect(await fact('body enemy1', 'health')).toBe('465');
});

test('an emptied file leaves the sandbox as it was', async () => {
  const { save, fact, notices, cast } = await pausedStudio(tutorial.fireball);
  await cast();
  save('');
  await soon(notices).toContain('The last good rules run on.');
  save(tutorial.ranked);
  await soon(notices).toBe('Reloaded. Changed: fireball.');
  expect(await fact('body caster', 'mana')).toBe('150');
});

test('a change that does not fit rebuilds the sandbox behind the open page, and says so', async () => {
  const { save, fact, notices, cast } = await pausedStudio(tutorial.fireball);
  await cast();
  save(tutorial.fireball.replace('power: 50', 'might: 50'));
  await soon(notices).toMatch(/^The sandbox was rebuilt.*power/s);
  expect([await fact('body caster', 'mana'), await fact('body caster', 'might')]).toEqual(['200', '50']);
});

test('a raised value and its raised maximum both show, in either order', async () => {
  const file = (value: number) => `attributes: { a: { health: { base: ${value}, max: top }, top: ${value} } }`;
  const { save, fact, enemy } = await pausedStudio(file(100));
  save(file(300));
  await soon(() => fact(enemy, 'health')).toBe('300');
});

test('it starts on a broken file, and a command that is not offered is refused', async () => {
  const { save, card, notices, control } = await pausedStudio('abilities: [');
  expect(await notices()).toMatch(/rules\.yaml:1:\d+: /);
  expect((await control(command(FIREBALL, 'Press'))).problem).toBe(
    'There is no command "Press" for "ability fireball".',
  );
  save(tutorial.fireball);
  await soon(() => card(FIREBALL)).toBeDefined();
});

test('a wrong command line, a missing file and a taken port are each named', async () => {
  const { url, file } = await studioOn('');
  const { port } = new URL(url);
  async function failure(...args: string[]) {
    let error = '';
    const code = await run(['studio', ...args], { out: () => {}, error: (text) => (error += text) });
    return [code, error.split('\n')[0]];
  }
  expect(await failure()).toEqual([2, 'Name at least one data file.']);
  expect(await failure(file, '--port', '70000')).toEqual([
    2,
    '--port needs a whole number from 0 to 65535, not "70000".',
  ]);
  expect(await failure('absent.yaml')).toEqual([1, 'absent.yaml: no such file or directory']);
  expect(await failure(file, '--port', port)).toEqual([
    1,
    `Cannot listen on port ${port}. Leave --port out to get a free one.`,
  ]);
});

test('an effect put on the caster comes from the body aimed at, with the numbers set, and a stun refuses a cast', async () => {
  const { control, card, fact, pass } = await pausedStudio(`
attributes: { vitals: { health: 500, power: 5 } }
effects:
  - { id: stun, duration: caller.ms, grantedTags: [State.Stunned] }
  - { id: rage, duration: infinite, modifiers: [{ attribute: power, op: add, magnitude: 100 }] }
  - { id: hit, modifiers: [{ attribute: health, op: add, magnitude: -caller.amount - source.power }] }
abilities: [{ id: roar, activationBlockedTags: [State.Stunned] }]`);
  const status = async () => (await card('ability roar'))!.status!.text;
  await control(
    command('effects', 'Apply rage'),
    command('effects', 'caller.amount', 30),
    command('effects', 'Apply hit'),
  );
  expect(await fact('body caster', 'health')).toBe('465');
  await control(command('effects', 'Apply stun'));
  await pass(900);
  expect(await status()).toBe('tagsBlocked');
  await pass(100);
  expect(await status()).toBe('ready');
});

test('a number that is read in a branch has a field, and one with a default keeps it', async () => {
  const { control, fact } = await pausedStudio(`
attributes: { vitals: { health: 500 } }
effects:
  - { id: heal, modifiers: [{ attribute: health, op: add, magnitude: { setByCaller: amount, default: 77 } }] }
  - id: hit
    executions:
      - { if: target.health > 0, then: [{ type: modify, params: { attribute: health, op: add, magnitude: =-caller.amount } }] }`);
  await control(
    command('effects', 'caller.amount', 7),
    command('effects', 'Apply hit'),
    command('effects', 'Apply heal'),
  );
  expect(await fact('body caster', 'health')).toBe('570');
});
