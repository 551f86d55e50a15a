// Finds every transition that leads nowhere. XState would stop at the first, and say neither where it is nor what was meant.
import { isObject } from '../../validation/checks.js';
import { didYouMean } from '../../validation/suggest.js';
import type { Cursor } from '../reading/cursor.js';
import { lookUp } from '../reading/known.js';

interface Node {
  readonly config: Record<string, unknown>;
  readonly parent: Node | undefined;
  readonly children: Record<string, Node>;
  readonly at: Cursor;
}

/** Each item of a list with its place, or the value itself. */
const each = (value: unknown, at: Cursor): [unknown, Cursor][] =>
  Array.isArray(value) ? value.map((item, index) => [item, at.into(index)]) : value === undefined ? [] : [[value, at]];

const entriesOf = (value: unknown): [string, unknown][] => (isObject(value) ? Object.entries(value) : []);

/** XState overflows the stack on history states that lead to each other. */
const isHistory = (node: Node | undefined): boolean => node?.config['type'] === 'history';

/** XState splits a path at each dot that has no backslash before it. */
const stepsOf = (path: string): string[] => path.split(/(?<!\\)\./).map((step) => step.replaceAll('\\.', '.'));

export function checkTargets(chart: unknown, top: Cursor): void {
  const nodes: Node[] = [];
  const byId = new Map<string, Node>();

  function collect(config: unknown, parent: Node | undefined, at: Cursor): Node {
    const node: Node = {
      config: isObject(config) ? config : {},
      parent,
      children: Object.create(null) as Node['children'],
      at,
    };
    const { id = parent ? undefined : '(machine)', states } = node.config;
    nodes.push(node);
    if (byId.has(id as string)) at.into('id').mistake(`"${String(id)}" is another state's too.`);
    else if (typeof id === 'string') byId.set(id, node);
    for (const [name, child] of entriesOf(states))
      node.children[name] = collect(child, node, at.into('states').into(name));
    return node;
  }

  function follow(from: Node | undefined, steps: readonly string[], at: Cursor): Node | undefined {
    const [step, ...rest] = steps;
    if (step === undefined) return from;
    const next = lookUp(from?.children, step);
    if (next) return follow(next, rest, at);
    return at.mistake(`names the unknown state "${step}".${didYouMean(step, Object.keys(from?.children ?? {}))}`);
  }

  function checkTarget(source: Node, target: string, at: Cursor): Node | undefined {
    const [first, ...rest] = stepsOf(target) as [string, ...string[]];
    if (first === '') return target === '' ? undefined : follow(source, rest, at);
    if (first.startsWith('#')) {
      const found = byId.get(first.slice(1));
      if (found) return follow(found, rest, at);
      return at.mistake(`names the unknown id "${first.slice(1)}".${didYouMean(first.slice(1), byId.keys())}`);
    }
    if (first in source.children && !(first in (source.parent?.children ?? {})))
      return at.mistake(`names a state inside this one. Write ".${target}".`);
    return follow(source.parent, [first, ...rest], at);
  }

  function checkTransitions(source: Node, given: unknown, at: Cursor): (Node | undefined)[] {
    const reached: (Node | undefined)[] = [];
    for (const [transition, place] of each(given, at))
      for (const [target, where] of isObject(transition)
        ? each(transition['target'], place.into('target'))
        : each(transition, place))
        if (typeof target === 'string') reached.push(checkTarget(source, target, where));
    return reached;
  }

  collect(chart, undefined, top);
  for (const node of nodes) {
    const { config, children, at } = node;
    const { initial, type } = config;
    const names = Object.keys(children);
    const first = isObject(initial) ? initial['target'] : initial;
    if (typeof first === 'string') {
      const start = follow(node, [first], at.into('initial'));
      if (isHistory(start) && start!.config['target'] === undefined)
        start!.at.into('target').mistake('is required, since this history state comes first.');
    } else if (initial === undefined && names.length > 0 && type !== 'parallel')
      at.into('initial').mistake(`is required, to say which state comes first: ${names[0]}, perhaps.`);
    for (const key of ['always', 'onDone']) checkTransitions(node, config[key], at.into(key));
    if (checkTransitions(node, config['target'], at.into('target')).some(isHistory))
      at.into('target').mistake('names a history state. Name an ordinary one.');
    for (const key of ['on', 'after'])
      for (const [name, given] of entriesOf(config[key])) checkTransitions(node, given, at.into(key).into(name));
    for (const [invoke, place] of each(config['invoke'], at.into('invoke')))
      for (const [key, given] of entriesOf(invoke))
        if (key.startsWith('on')) checkTransitions(node, given, place.into(key));
  }
}
