import { expect, test } from 'vitest';
import { createWorld, defineAbility, defineAttributes, defineEffect } from 'xstate-abilities';
import { connect, createMemoryLink, serve } from 'xstate-abilities/net';
import { walk, type Model, type Say, type Subject } from './paths.js';

/** A toggle that costs 1 mana and holds a buff. Messages wait in two queues until a move delivers them all. */
interface State {
  server: { mana: number; active: boolean; refusing: boolean };
  /** The server's last word, as the client has it. */
  known: { mana: number; buffed: boolean };
  /** The client's own copy, and whether the key of its cast is still open. */
  client: { active: boolean; open: boolean };
  up: ('cast' | 'cancel')[];
  down: ('accept' | 'reject' | 'end')[];
}

const manaOn = ({ known, client }: State) => Math.max(0, known.mana - +client.open);
const buffedOn = ({ known, client }: State) => known.buffed || client.open;

/** Says what the client's listeners should hear of a change: each value once, and only if it differs. */
function hearing(change: (state: State, say: Say) => unknown) {
  return (state: State, say: Say) => {
    const [mana, buffed] = [manaOn(state), buffedOn(state)];
    const result = change(state, say);
    if (manaOn(state) !== mana) say(`mana ${manaOn(state)}`);
    if (buffedOn(state) !== buffed) say(`buffed ${buffedOn(state)}`);
    return result;
  };
}

const model: Model<State> = {
  initial: {
    server: { mana: 2, active: false, refusing: false },
    known: { mana: 2, buffed: false },
    client: { active: false, open: false },
    up: [],
    down: [],
  },
  moves: {
    cast: hearing((state) => {
      if (state.client.active || manaOn(state) < 1) return;
      if (state.client.open || state.up.length + state.down.length > 0) return false;
      state.client = { active: true, open: true };
      state.up.push('cast');
    }),
    cancelOnClient({ client, up }) {
      if (client.active) up.push('cancel');
      client.active = false;
    },
    cancelOnServer({ server, down }) {
      if (server.active) down.push('end');
      server.active = false;
    },
    drain: ({ server }) => void (server.mana = 0),
    refill: ({ server }) => void (server.mana = 2),
    toggleRefusal: ({ server }) => void (server.refusing = !server.refusing),
    deliverUp({ server, up, down }) {
      for (const message of up.splice(0)) {
        const accepts = message === 'cast' && !server.refusing && server.mana > 0;
        if (message === 'cast') down.push(accepts ? 'accept' : 'reject');
        if (accepts) server.mana--;
        server.active = accepts;
      }
    },
    deliverDown: hearing((state) => {
      const { server, client, down } = state;
      state.known = { mana: server.mana, buffed: server.active };
      for (const message of down.splice(0)) {
        if (message !== 'end') client.open = false;
        if (message !== 'accept') client.active = false;
      }
    }),
  },
  view: (state) => ({
    server: [state.server.mana, state.server.active],
    client: [manaOn(state), buffedOn(state), state.client.active, state.client.active, +state.client.open],
  }),
};

const vitals = defineAttributes({ mana: { base: 2, min: 0 } });
const buff = defineEffect({ id: 'buff', duration: 'infinite', grantedTags: ['Buffed'], stacking: { by: 'target' } });
const toggle = defineAbility({
  id: 'toggle',
  cost: { mana: 1 },
  activationOwnedTags: ['Owned'],
  onCommit: (ability) => void ability.applyEffectToOwner(buff, { untilEnd: true }),
});

function createSubject(say: Say): Subject {
  const definitions = [vitals, buff, toggle];
  const [server, client] = [createWorld({ definitions }), createWorld({ definitions, role: 'client' })];
  const hero = server.createAsc({ id: 'hero', attributes: [vitals] });
  hero.giveAbility(toggle);
  const link = createMemoryLink();
  serve(server).accept(link.server, { controls: ['hero'] });
  const connection = connect(client, link.client);
  const deliver = (from: typeof server) => (from.tick(0), link.tick(0));
  [client, server].forEach(deliver);
  const mine = client.getAsc('hero')!;
  let refusing = false;
  // Attributes and tags are announced in the order written, which is no rule, so they are sorted.
  const heard: string[] = [];
  mine.on('attribute.changed', ({ to }) => heard.unshift(`mana ${to}`));
  mine.on('tag.changed', ({ count }) => heard.push(`buffed ${count > 0}`), { tag: 'Buffed' });
  mine.subscribe(() => heard.splice(0).forEach(say));
  return {
    moves: {
      cast: () => mine.tryActivateAbility(toggle),
      cancelOnClient: () => mine.cancelAbility(toggle),
      cancelOnServer: () => hero.cancelAbility(toggle),
      drain: () => hero.setBaseAttribute('mana', 0),
      refill: () => hero.setBaseAttribute('mana', 2),
      toggleRefusal: () => hero.setUserAbilityActivationInhibited((refusing = !refusing)),
      deliverUp: () => deliver(client),
      deliverDown: () => deliver(server),
    },
    view: () => ({
      server: [hero.getAttribute('mana'), hero.isActive(toggle)],
      client: [
        mine.getAttribute('mana'),
        mine.hasTag('Buffed'),
        mine.isActive(toggle),
        mine.hasTag('Owned'),
        connection.openKeys,
      ],
    }),
  };
}

test('predict, accept and reject follow the model, for every move in every state', () => {
  expect(walk(model, createSubject).states).toBeGreaterThan(100);
});
