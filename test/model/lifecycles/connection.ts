import { createWorld } from 'xstate-abilities';
import { connect, createMemoryLink, serve } from 'xstate-abilities/net';
import { connectionLifecycle } from '../../../src/machines/connection-lifecycle.js';
import { metered } from '../../net/stage.js';
import { walk, type Model, type Say } from '../paths.js';
import { callbacks, modelOf } from './lifecycle-model.js';

const chart = modelOf(connectionLifecycle, { release: 'onClose' });

type State = { value: string; synced: boolean };

const statusOf = (state: State) => ['connecting', 'connected', 'closed'].find((tag) => chart.has(state, tag));
/** Closing twice must change nothing. */
const close = (state: State, say: Say) => void chart.send(state, say, 'close');

const modelWith = (moves: Model<State>['moves']): Model<State> => ({
  initial: { value: chart.initial as string, synced: false },
  moves: {
    greet: (state, say) => chart.send(state, say, 'greeted'),
    sync: (state, say) => (state.synced = chart.send(state, say, 'synced')),
    ...moves,
  },
  view: (state) => ({ status: statusOf(state), synced: state.synced }),
});

function createSides() {
  const [server, client] = [createWorld(), createWorld({ role: 'client' })];
  server.createAsc({ id: 'hero' });
  return { server, client, link: createMemoryLink() };
}

/** A server is `syncing` from the client's hello until the end of its next tick. */
export function walkServerConnection() {
  return walk(modelWith({ close, lose: close, destroyWorld: close }), (say) => {
    const { server, client, link } = createSides();
    const sent = metered(link.server);
    const connection = serve(server).accept(link.server, { onClose: () => say('onClose') });
    connect(client, link.client, { onClose() {} });
    let synced = false;
    return {
      moves: {
        greet: () => link.tick(0),
        sync: () => (server.tick(10), (synced = sent.messages === 1)),
        close: () => connection.close(),
        lose: () => link.disconnect(),
        destroyWorld: () => server.destroy(),
      },
      view: () => ({ status: connection.status, synced }),
    };
  });
}

/** A client is `syncing` only while it reads the first message, which is when it asks the game for avatars. */
export function walkClientConnection() {
  const outsideCallback = (state: State, say: Say) => state.value !== 'syncing' && close(state, say);
  const model = modelWith({
    close: outsideCallback,
    lose: outsideCallback,
    fail: (state, say) => state.value === 'syncing' && close(state, say),
  });
  return walk(model, (say, nest) => {
    const { hold, leave } = callbacks(nest);
    const { server, client, link } = createSides();
    serve(server).accept(link.server);
    let fails = false;
    const connection = connect(client, link.client, {
      onClose: () => say('onClose'),
      avatarOf() {
        hold('avatarOf');
        if (fails) throw new Error('No such avatar.');
      },
    });
    return {
      moves: {
        greet: () => (link.tick(0), server.tick(10), link.tick(0)),
        sync: leave,
        close: () => connection.close(),
        lose: () => link.disconnect(),
        fail: () => ((fails = true), leave()),
      },
      view: () => ({ status: connection.status, synced: client.getAsc('hero') !== undefined }),
    };
  });
}
