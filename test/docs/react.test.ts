// The hooks and components of docs/engines.md, as the page has them. No renderer is installed, so this plays its part.
import * as React from 'react';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { createWorld, defineAttributes, defineEffect } from 'xstate-abilities';
import { findExamples, readPage } from './pages.js';

const page = 'docs/engines.md';
const { code } = findExamples(page, readPage(page)).find((example) => example.code.includes("from 'react'"))!;
const { outputText } = ts.transpileModule(code, { compilerOptions: { module: ts.ModuleKind.CommonJS } });

/** Renders a component, and again whenever its snapshot differs, as `useSyncExternalStore` promises. */
function mount(name: string, props: object) {
  const renders: any[] = [];
  const components: Record<string, (props: object) => unknown> = {};
  let seen: unknown;
  let unmount: (() => void) | undefined;
  const render = () => void renders.push(components[name]!(props));
  function useSyncExternalStore(subscribe: (listener: () => void) => () => void, read: () => unknown) {
    seen = read();
    expect(read(), 'a snapshot must be the same until something changes').toBe(seen);
    unmount ??= subscribe(() => Object.is(read(), seen) || render());
    return seen;
  }
  new Function('require', 'exports', outputText)(() => ({ ...React, useSyncExternalStore }), components);
  render();
  return { renders, unmount: unmount! };
}

function createHero() {
  return createWorld().createAsc({ attributes: [defineAttributes({ health: 100, mana: 50 })] });
}

test('the health bar renders once for a change of health, and not for anything else or after it is gone', () => {
  const asc = createHero();
  const { renders, unmount } = mount('HealthBar', { asc });
  const cut = { attribute: 'health', op: 'add', magnitude: -10 } as const;
  asc.applyEffect(defineEffect({ id: 'twoCuts', modifiers: [cut, cut] }));
  asc.setBaseAttribute('mana', 0);
  unmount();
  asc.setBaseAttribute('health', 1);
  expect(renders.map((bar) => bar.props.value)).toEqual([100, 80]);
  expect(asc.world.stats().listeners).toBe(0);
});

test('the list of buffs renders when one starts and ends, and not while its time runs', () => {
  const asc = createHero();
  const { renders } = mount('Buffs', { asc });
  asc.applyEffect(defineEffect({ id: 'haste', duration: 1000 }));
  for (let frame = 0; frame < 10; frame++) asc.world.tick(100);
  expect(renders.map((items) => items.map((item: any) => item.props.children))).toEqual([[], ['haste'], []]);
});
