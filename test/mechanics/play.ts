// Plays a scenario alone, over a network or through saves. All three must give the scenario's numbers.
import { expect } from 'vitest';
import { createWorld, getProjectiles, restoreWorld, type Asc, type World } from 'xstate-abilities';
import { connect, createMemoryLink, serve } from 'xstate-abilities/net';
import { game, type Press, type Scenario } from './scenario.js';

export const ways = ['alone', 'with predicting clients', 'through saves'] as const;

/** Each way. A player presses this much earlier, so that the server hears of it at the script's time. */
const LATENCY = 100;
/** The script's time 0 on the worlds' clocks, by when every client has joined. */
const START = 500;
/** A server that does not change for this long before and after a moment is at rest. */
const REST = 3 * LATENCY;

/** Steps of 50 ms around each moment of the script, and of 500 ms between them. */
function timesOf({ script }: Scenario): number[] {
  const times = new Set(script.map(([time]) => time));
  const end = Math.max(...times) + 1000;
  for (let time = -START; time <= end; time += 50) {
    const busy = script.some(
      ([at, ...steps]) => time >= at - LATENCY && time <= at + REST && steps.some(({ kind }) => kind !== 'check'),
    );
    if (busy || time <= 0 || time % 500 === 0) times.add(time);
  }
  for (const [time, first] of script) if (first?.kind === 'press') times.add(time - LATENCY);
  return [...times].sort((a, b) => a - b);
}

/** What a player's client must agree with the server about. */
function viewOf(world: World, player: string, ids: readonly string[]): string {
  const own = world.getAsc(player);
  const sorted = (record: object = {}) => Object.entries(record).sort();
  return JSON.stringify({
    fighters: ids.map((id) => {
      const { attributes, tags } = world.getAsc(id)?.actor.getSnapshot().context ?? {};
      return [sorted(attributes), sorted(tags)];
    }),
    effects: own
      ?.getEffects()
      .map(({ effect, stacks }) => `${effect.id} ${stacks}`)
      .sort(),
    projectiles: getProjectiles(world).length,
  });
}

export function play(scenario: Scenario, way: (typeof ways)[number]): void {
  const { fighters, script, seed = 1 } = scenario;
  const ids = Object.keys(fighters);
  const presses = script.flatMap(([time, ...steps]) =>
    steps.flatMap((step) => (step.kind === 'press' ? { ...step, time } : [])),
  );
  const pressed = new Set(presses.map(({ ability }) => ability));
  const log = { hits: [], casts: [], predicted: [], refusals: [], faults: [] } as Record<
    'hits' | 'casts' | 'predicted' | 'refusals' | 'faults',
    string[]
  >;
  const fault = (what: unknown) => void log.faults.push(String(what));
  const options = { definitions: game.all, onError: fault, onWarning: fault };
  const avatars = Object.fromEntries(
    ids.map((id) => [id, { position: { x: fighters[id]!.x ?? 0, y: 0 }, aim: { x: 0, y: 0 }, radius: 0.5 }]),
  );

  function watch(asc: Asc, side: 'authority' | 'client'): void {
    const now = () => asc.world.now - START + (side === 'client' ? LATENCY : 0);
    asc.on('ability.failed', ({ ability, reason }) => {
      if (pressed.has(ability.id)) log.refusals.push(`${now()} ${ability.id} ${reason}`);
    });
    asc.on('ability.committed', ({ ability }) => {
      if (pressed.has(ability.id)) log[side === 'client' ? 'predicted' : 'casts'].push(`${now()} ${ability.id}`);
    });
    asc.on('prediction.rejected', ({ ability, reason }) => fault(`${now()} ${ability.id} was rejected: ${reason}`));
    if (side === 'authority')
      asc.on('attribute.changed', ({ attribute, from, to, source }) => {
        // The subtraction has a rounding error of its own.
        if (attribute === 'health' && source)
          log.hits.push(`${now()} ${source.id}>${asc.id} ${+(to - from).toFixed(9)}`);
      });
  }

  function tap(side: World, { who, ability, at = who, buffer }: Press): void {
    avatars[who]!.aim = avatars[at]!.position;
    side.getAsc(who)!.pressInput(ability, { buffer });
    side.getAsc(who)!.releaseInput(ability);
  }

  let world = createWorld({ ...options, seed });
  for (const [id, { team = id === 'hero' ? 'blue' : 'red', abilities = [], base = {} }] of Object.entries(fighters)) {
    const asc = world.createAsc({ id, team, attributes: [game.attributes['stats']!], avatar: avatars[id] });
    for (const [name, value] of Object.entries(base)) asc.setBaseAttribute(name, value);
    for (const name of abilities) asc.giveAbility(game.abilities[name]!, { inputId: name });
    watch(asc, 'authority');
  }

  const players = way === 'with predicting clients' ? new Set(['hero', ...presses.map(({ who }) => who)]) : [];
  const clients = [...players].map((player) => {
    const client = createWorld({ ...options, role: 'client' });
    const link = createMemoryLink({ latency: LATENCY });
    serve(world).accept(link.server, { controls: [player] });
    connect(client, link.client, {
      avatarOf: (id) => avatars[id],
      onAscAdded: (asc) => void (asc.id === player && watch(asc, 'client')),
    });
    return { player, client, link, views: [] as { time: number; server: string; client: string }[] };
  });

  function reload(): void {
    if (way !== 'through saves') return;
    world = restoreWorld(JSON.parse(JSON.stringify(world.save())), { ...options, avatars });
    for (const id of ids) watch(world.getAsc(id)!, 'authority');
  }

  for (const time of timesOf(scenario)) {
    const ms = time + START - world.now;
    for (const { client } of clients) client.tick(ms);
    world.tick(ms);
    for (const { link } of clients) link.tick(ms);
    reload();
    for (const step of script.flatMap(([at, ...steps]) => (at === time ? steps : []))) {
      if (step.kind === 'check') expect(step.read(world), `at ${time} ms`).toEqual(step.value);
      else if (step.kind === 'act') step.run(world);
      else if (clients.length === 0) tap(world, step);
      if (step.kind !== 'check') reload();
    }
    for (const { player, client, views } of clients) {
      views.push({ time, server: viewOf(world, player, ids), client: viewOf(client, player, ids) });
      for (const each of presses) if (each.who === player && each.time === time + LATENCY) tap(client, each);
    }
    expect(log.faults, `at ${time} ms`).toEqual([]);
  }

  expect(log.hits).toEqual(scenario.hits ?? []);
  expect(log.refusals).toEqual(scenario.refusals ?? []);
  if (scenario.casts) expect(log.casts).toEqual(scenario.casts);
  if (clients.length > 0) expect(log.predicted).toEqual(log.casts);
  for (const { player, views } of clients)
    for (const view of views.filter(({ time }) => time >= 0)) {
      const from = views.findLastIndex(({ time }) => time <= view.time - REST);
      const to = views.findIndex(({ time }) => time >= view.time + REST);
      const atRest = views.slice(from, to < 0 ? undefined : to + 1).every(({ server }) => server === view.server);
      if (atRest || view === views.at(-1))
        expect(view.client, `${player}'s client at ${view.time} ms`).toBe(view.server);
    }
}
