// @vitest-environment happy-dom
// Renders the components of docs/engines.md, as the page has them.
import { act, cleanup, render } from '@testing-library/react';
import * as xstateReact from '@xstate/react';
import * as react from 'react';
import ts from 'typescript';
import { afterEach, expect, test, vi } from 'vitest';
import { setup } from 'xstate';
import { ascLogic, createWorld, defineAbility, defineAttributes, defineEffect, type Asc } from 'xstate-abilities';
import { findExamples, readPage } from './pages.js';

const { createElement, Profiler, StrictMode, useEffect } = react;
const { useActorRef, useSelector } = xstateReact;

const page = 'docs/engines.md';
const { code } = findExamples(page, readPage(page)).find((example) => example.code.includes("from 'react'"))!;
const { outputText } = ts.transpileModule(code, { compilerOptions: { module: ts.ModuleKind.CommonJS } });
const components = {} as Record<'HealthBar' | 'Buffs', react.FC<{ asc: Asc }>>;
new Function('require', 'exports', outputText)((name: string) => (name === 'react' ? react : xstateReact), components);

afterEach(cleanup);

const vitals = defineAttributes({ health: 100, mana: 50 });
const guard = defineAbility({ id: 'guard', cost: { mana: 10 } });

function mount(name: keyof typeof components) {
  const asc = createWorld().createAsc({ attributes: [vitals] });
  const onRender = vi.fn();
  return {
    asc,
    onRender,
    ...render(createElement(Profiler, { id: name, onRender }, createElement(components[name], { asc }))),
  };
}

test('the health bar renders once for a change of health, and not for anything else', () => {
  const { asc, onRender, container } = mount('HealthBar');
  const cut = { attribute: 'health', op: 'add', magnitude: -10 } as const;
  act(() => void asc.applyEffect(defineEffect({ id: 'twoCuts', modifiers: [cut, cut] })));
  act(() => asc.setBaseAttribute('mana', 0));
  expect(container.querySelector('progress')!.getAttribute('value')).toBe('80');
  expect(onRender).toHaveBeenCalledTimes(2);
});

test('the list of buffs renders when one starts and ends, and not while its time runs or health changes', () => {
  const { asc, onRender, container } = mount('Buffs');
  act(() => void asc.applyEffect(defineEffect({ id: 'haste', duration: 1000 })));
  expect(container.innerHTML).toBe('<li>haste</li>');
  act(() => asc.setBaseAttribute('health', 1));
  for (let frame = 0; frame < 10; frame++) act(() => asc.world.tick(100));
  expect(container.innerHTML).toBe('');
  expect(onRender).toHaveBeenCalledTimes(3);
});

test.each(['as the root', 'invoked'])('in StrictMode, ascLogic %s has one live ASC until it unmounts', (place) => {
  const world = createWorld();
  const input = { world, id: 'hero', attributes: [vitals] };
  const game = setup({ actors: { ascLogic } }).createMachine({ invoke: { id: 'hero', src: 'ascLogic', input } });
  const useHero =
    place === 'invoked'
      ? () => useActorRef(game).getSnapshot().children['hero']!
      : () => useActorRef(ascLogic, { input });
  function Mana() {
    const hero = useHero();
    useEffect(() => hero.send({ type: 'giveAbility', ability: guard }), [hero]);
    return useSelector(hero, ({ context }) => context.attributes.mana);
  }
  const { container, unmount } = render(createElement(StrictMode, null, createElement(Mana)));
  expect([container.textContent, world.stats().ascs, world.getAsc('hero')!.getAbilities().length]).toEqual([
    '50',
    1,
    1,
  ]);
  act(() => void world.getAsc('hero')!.tryActivateAbility(guard));
  expect(container.textContent).toBe('40');
  unmount();
  expect(world.stats()).toMatchObject({ ascs: 0, instances: 0, listeners: 0 });
});
