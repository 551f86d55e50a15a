// Abilities that began on the server before it had a client.
import { expect, test } from 'vitest';
import { assign } from 'xstate';
import {
  createWorld,
  defineAbility,
  setupAbility,
  waitCancel,
  waitInputPress,
  type AbilityDefinition,
} from 'xstate-abilities';
import { connect, createMemoryLink, serve } from 'xstate-abilities/net';
import { vitals } from '../duo.js';

function joinLate(ability: AbilityDefinition) {
  const definitions = [vitals, ability];
  const warnings: string[] = [];
  const server = createWorld({ definitions, onWarning: (text) => warnings.push(text) });
  const client = createWorld({ definitions, role: 'client' });
  const hero = server.createAsc({ id: 'hero', attributes: [vitals] });
  hero.giveAbility(ability, { inputId: 'Q' });
  const link = createMemoryLink({ latency: 20 });
  serve(server).accept(link.server, { controls: ['hero'] });
  connect(client, link.client);
  function run(): void {
    for (let step = 0; step < 20; step++) for (const each of [link, server, client]) each.tick(20);
  }
  run();
  return { hero, copy: client.getAsc('hero')!, warnings, run };
}

test('one that cannot be sent runs on, though it listens for input', () => {
  const ward = defineAbility({
    id: 'ward',
    activationPolicy: 'onSpawn',
    netExecution: 'serverInitiated',
    machine: setupAbility({ context: { seen: null as unknown }, actors: { waitCancel } }).createMachine({
      entry: assign({ seen: () => new Set() }),
      invoke: { src: 'waitCancel', onDone: { actions: 'end' } },
    }),
  });
  const { hero, warnings } = joinLate(ward);
  expect([hero.isActive(ward), warnings]).toEqual([true, [expect.stringContaining('cannot be resumed')]]);
});

test("a localOnly one stays on the server, which hears none of the client's presses", () => {
  const presses: string[] = [];
  const hud = defineAbility({
    id: 'hud',
    activationPolicy: 'onSpawn',
    netExecution: 'localOnly',
    machine: setupAbility({ actors: { waitInputPress } }).createMachine({
      invoke: { src: 'waitInputPress', input: { repeat: true } },
      on: { 'input.pressed': { actions: ({ context }) => void presses.push(context.ability.asc.world.role) } },
    }),
  });
  const { copy, run } = joinLate(hud);
  expect(copy.isActive(hud)).toBe(false);
  // The first press starts the client's own.
  copy.pressInput('Q');
  copy.pressInput('Q');
  run();
  expect(presses).toEqual(['client']);
});
