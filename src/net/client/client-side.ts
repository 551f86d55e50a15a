import { isLocalPolicy } from '../../asc/state/ability-rules.js';
import type { Activation, ActivationRequest } from '../../asc/state/activation.js';
import type { Side } from '../../asc/state/side.js';
import type { Spec } from '../../asc/state/spec.js';
import { removeUnheldStack } from '../../effects/holders.js';
import { unconnectedClient } from '../../world/sides.js';
import type { Ref } from '../messages.js';
import { clientMayStart, remoteRoute } from '../../asc/checks/net-policy.js';
import type { ClientState } from './client-state.js';
import { ClientTwin } from './client-twin.js';
import { Predictor } from './predictor.js';
import { reconcile } from './reconcile.js';
import { isStandIn } from './patch/stand-ins.js';

/** The server's start of an activation, on its way through the core. */
export interface ServerStart extends ActivationRequest {
  readonly ref?: Ref;
}

const isPredicted = ({ rules }: Spec, { ref }: ServerStart): boolean =>
  ref === undefined && rules.netExecution === 'localPredicted';

function routeByPolicy({ asc, rules }: Spec, request: ActivationRequest): ReturnType<Side['route']> {
  if (asc.control === 'simulated') return 'refused';
  if (request.origin === 'peer') return 'here';
  return !clientMayStart(rules) ? 'refused' : isLocalPolicy(rules.netExecution) ? 'here' : remoteRoute(request);
}

/** The side of a world that has connected. What it does in a prediction window it predicts, and the rest is the server's. */
export function createClientSide(client: ClientState): Side & { readonly client: ClientState } {
  const { world } = client;
  const predictor = new Predictor(client);
  /** Whether the server's copy of an ability asks for the same cue. One that only this client asks for plays at once. */
  const serverAsksToo = (by: Activation | undefined): boolean =>
    world.key !== 0 || by?.twin.side === 'client' || world.running?.twin.side === 'client';
  /** Whether the server's copy of the running ability makes this same call. */
  const serverCallsToo = ({ asc }: Spec): boolean => world.running?.asc === asc && world.running.twin.side !== 'none';
  /**
   * Whether an ability that would start here has to be asked for, because the server has another definition of it. A server
   * may ask the client to start one that, by the client's definition, is the server's to start.
   */
  const mustAsk = (spec: Spec, { ref, origin }: ServerStart): boolean => {
    const { netExecution } = spec.rules;
    const startsHere = netExecution === 'localPredicted' || (origin === 'peer' && netExecution !== 'localOnly');
    return ref === undefined && (startsHere || isStandIn(spec.rules)) && client.differs(spec);
  };
  const needsRequest = (spec: Spec, request: ActivationRequest): boolean =>
    mustAsk(spec, request) || !serverCallsToo(spec);
  return {
    ...unconnectedClient,
    client,
    mayApply: (target, application) => predictor.mayApply(target, application),
    applyEffect: (target, application, owed) => predictor.applyEffect(target, application, owed),
    removeEffect: (effect, stacks) => predictor.removeEffect(effect, stacks),
    holdersOnServer: ({ host, handle }) =>
      [...(client.replicas.get(host.id)?.effects.values() ?? [])].find((effect) => effect.handle === handle)?.holders ??
      0,
    expire: ({ host }) => reconcile([client.replicas.get(host.id)!]),
    executeCue: (asc, tag, parameters, by) =>
      (serverAsksToo(by) ? predictor : unconnectedClient).executeCue(asc, tag, parameters, by),
    holdCue: (asc, tag, parameters, by) =>
      (serverAsksToo(by) ? predictor : unconnectedClient).holdCue(asc, tag, parameters, by),
    firesTriggers: (spec) =>
      spec.asc.control === 'local' && isLocalPolicy(spec.rules.netExecution) && !client.resuming.has(spec),

    differsFromServer: (spec) => spec.rules.netExecution !== 'localOnly' && client.differs(spec),

    route(spec, request) {
      const usual = routeByPolicy(spec, request);
      const route = usual === 'here' && mustAsk(spec, request) ? 'forward' : usual;
      const asksServer =
        route === 'forward' ? needsRequest(spec, request) : route === 'here' && isPredicted(spec, request);
      return asksServer && !client.mayRequest(spec, request) ? 'refused' : route;
    },

    explainRoute(spec, request) {
      if (!client.session) return 'This client is not connected.';
      return routeByPolicy(spec, request) === 'refused'
        ? undefined
        : "Its request would pass one of the server's limits.";
    },

    forward(spec, request) {
      if (needsRequest(spec, request) && client.mayRequest(spec, request)) client.request(spec, request, 'request');
    },

    begin(activation, request: ServerStart, start) {
      const { spec } = activation;
      const predicted = isPredicted(spec, request);
      activation.key = predicted ? client.request(spec, request, 'prediction') : 0;
      if (predicted || request.ref !== undefined)
        activation.twin = new ClientTwin(client, activation, request.ref ?? activation.key);
      const leftovers = client.leftovers.get(spec) ?? [];
      client.leftovers.delete(spec);
      world.inFrame(activation.key, world.running, () => {
        for (const handle of leftovers) removeUnheldStack(spec.asc, handle);
        start(activation);
      });
    },
  };
}
