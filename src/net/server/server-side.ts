import type { ActivationRequest } from '../../asc/state/activation.js';
import type { ClientView } from '../../asc/state/side.js';
import { createServedSide, type ServedSide } from '../../world/serving/served-side.js';
import { Kind } from '../messages.js';

import { packPayload } from '../payload.js';
import { redactEvent } from './redaction.js';
import type { ServerState } from './server-state.js';
import { ServerTwin } from './server-twin.js';

/** A client's request to activate, on its way through the core. */
export interface ClientRequest extends ActivationRequest {
  /** The client's own key. */
  readonly key: number;
  /** Whether the client waits to be told to start its copy, even of an ability that is otherwise predicted. */
  readonly asked: boolean;
  /** What the activation and its payload will take of the client's memory budget. */
  readonly bytes: number;
  /** What the client was seeing, if the server rewinds. */
  readonly view: ClientView | undefined;
}

/** The side of a served world. It pairs the activations of the ASCs that clients control with their clients' copies. */
export function createServerSide(server: ServerState): ServedSide & { readonly server: ServerState } {
  const { world, controllers } = server;
  return {
    ...createServedSide(),
    server,

    forward(spec, { event }) {
      const { asc } = spec;
      const peer = controllers.get(asc.id)!;
      // The client's copy of the running ability makes this same call.
      if (world.running?.asc === asc && peer.runs(world.running)) return;
      peer.notify([Kind.ask, asc.id, spec.handle, ...packPayload(spec, redactEvent(peer, event))]);
    },

    begin(activation, request, start) {
      const { asc, spec, rules, event } = activation;
      const peer = controllers.get(asc.id);
      if (request.origin === 'peer') peer?.budget.charge(activation, { start: (request as ClientRequest).bytes });
      if (!peer || rules.netExecution === 'serverOnly') return start(activation);
      const { view } = request as Partial<ClientRequest>;
      if (request.origin !== 'peer' || rules.netExecution !== 'localPredicted' || (request as ClientRequest).asked) {
        activation.twin = new ServerTwin(peer, activation, -activation.id, view);
        peer.notify([Kind.start, -activation.id, asc.id, spec.handle, ...packPayload(spec, redactEvent(peer, event))]);
        return start(activation);
      }
      const { key } = request as ClientRequest;
      activation.twin = new ServerTwin(peer, activation, key, view);
      activation.key = peer.serverKey(key);
      world.inFrame(activation.key, world.running, start, activation);
    },
  };
}
