import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { createWorld, redefine, type AbilityDefinition, type World } from 'xstate-abilities';
import { serveInspector, type ServeInspectorOptions } from 'xstate-abilities/inspect/server';
import { connect, createMemoryLink, serve } from 'xstate-abilities/net';
import type { Control, Frame, Query } from '../../src/inspect/protocol/frame.js';
import { definitions } from './skirmish.js';

export async function served(world: World, options?: ServeInspectorOptions) {
  const server = await serveInspector(world, options);
  onTestFinished(server.close);
  return server;
}

const everything: Query = {
  selection: {},
  follow: true,
  search: '',
  tree: { from: 0, count: 50 },
  timeline: { span: 10_000, from: 0, count: 10 },
  log: { text: '', hidden: [], selectedOnly: false },
};

/** Asks for frames as the page does. */
export async function viewerOf({ url }: { url: string }) {
  const socket = new WebSocket(url.replace('http', 'ws'));
  await once(socket, 'open');
  async function ask(query: Partial<Query> = {}, ...controls: Control[]): Promise<Frame> {
    socket.send(JSON.stringify({ query: { ...everything, ...query }, controls }));
    return JSON.parse(String((await once(socket, 'message'))[0]));
  }
  /** Sends controls, and waits until a replay has done what they ask. What comes in one frame only is carried along. */
  async function control(...controls: Control[]): Promise<Frame> {
    const first = await ask({}, ...controls);
    let frame = first;
    while (frame.replay && (frame.replay.seeking ?? frame.replay.checkedTo) !== undefined)
      frame = await setTimeout(5).then(() => ask());
    return { ...frame, problem: first.problem, recorded: first.recorded };
  }
  return { socket, ask, control };
}

/** Serves a skirmish to a client that controls its mage, 50 ms away. */
export function joinAsMage(world: World, unlisted: readonly AbilityDefinition[] = []) {
  if (unlisted.length > 0) redefine(world, unlisted);
  const client = createWorld({ role: 'client', definitions: [...definitions, ...unlisted] });
  const link = createMemoryLink({ latency: 50 });
  serve(world).accept(link.server, { controls: ['mage'] });
  connect(client, link.client);
  function settle() {
    for (let count = 0; count < 10; count++) for (const each of [link, world, client]) each.tick(50);
  }
  settle();
  return { client, settle };
}
