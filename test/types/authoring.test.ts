import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { fireball, mage, world } from './fireball.js';

const path = (name: string) => fileURLToPath(new URL(name, import.meta.url)).replaceAll('\\', '/');
const { config } = ts.readConfigFile(path('../../tsconfig.json'), ts.sys.readFile);
const { options } = ts.convertCompilerOptionsFromJson(
  { ...config.compilerOptions, types: [], baseUrl: undefined },
  path('../..'),
);

/** The compiler's errors in these files. A file with a text exists only for this program. */
function errorsIn(files: Record<string, string | undefined>) {
  const settings = { ...options, paths: { 'xstate-abilities': [path('../../src/index.ts')] } };
  const host = ts.createCompilerHost(settings);
  host.readFile = (name) => files[name] ?? ts.sys.readFile(name);
  const program = ts.createProgram(Object.keys(files), settings, host);
  return Object.keys(files)
    .flatMap((name) => ts.getPreEmitDiagnostics(program, program.getSourceFile(name)))
    .map((error) => ts.formatDiagnostic(error, host));
}

test("natural charts and uses of an ASC's actor compile, and each listed mistake does not", () => {
  const files = ['fireball.ts', 'authoring.ts', 'asc-actor.ts', 'values.ts'];
  expect(errorsIn(Object.fromEntries(files.map((name) => [path(name), undefined])))).toEqual([]);
});

// An augmentation holds for a whole program, so this one cannot be a file among the others.
test('Register makes tags and attributes checked', () => {
  const text = `
    import { createWorld, defineAbility, defineEffect } from 'xstate-abilities';
    declare module 'xstate-abilities' {
      interface Register { tag: 'State.Stunned' | 'Spell.Fire'; attribute: 'health' | 'mana'; meta: { name: string } }
    }
    const asc = createWorld().createAsc();
    asc.hasTag('State');
    asc.getAttribute('health');
    defineAbility({ id: 'a', tags: ['Spell.Fire'], cost: { mana: 1 }, failureMessages: { 'Ability.ActivateFail.Cost': 'No mana' } });
    defineEffect({ id: 'e', meta: { name: 'Burn' } }).meta?.name satisfies string | undefined;
    // @ts-expect-error
    defineAbility({ id: 'a', meta: { nme: 'Blink' } });
    // @ts-expect-error
    asc.addTag('State.Stuned');
    // @ts-expect-error
    asc.getAttribute('helth');
    const { attributes, tags } = asc.actor.getSnapshot().context;
    attributes.health satisfies number;
    // @ts-expect-error
    attributes.helth;
    // @ts-expect-error
    tags['State.Stuned'];
    // @ts-expect-error
    defineAbility({ id: 'a', activationBlockedTags: ['Stunned'] });
    // @ts-expect-error
    defineAbility({ id: 'a', cost: { manna: 1 } });
    // @ts-expect-error
    defineEffect({ id: 'e', modifiers: [{ attribute: 'helth', op: 'add', magnitude: 1 }] });
  `;
  expect(errorsIn({ [path('registered.ts')]: text })).toEqual([]);
});

test('the fireball example runs', () => {
  expect([mage.getAttribute('mana'), mage.isActive(fireball), mage.getCooldown(fireball).remaining]).toEqual([
    30,
    false,
    4500,
  ]);
  expect(world.stats()).toMatchObject({ activeAbilities: 0, tasks: 0 });
});
