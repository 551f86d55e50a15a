import { and, createActor, spawnChild, type AnyActorLogic } from 'xstate';
import { fail } from '../../validation/checks.js';
import { abilityLifecycle } from '../ability-lifecycle.js';

/** The range in package.json's peerDependencies. */
const WORKING_VERSIONS = '^5.33.0';

const idle = { getInitialSnapshot: () => ({ status: 'active' }) } as unknown as AnyActorLogic;

/** Throws if the installed XState lacks a member that this folder relies on. It costs one actor, which never starts. */
export function checkXState(owner: string): void {
  const actor = createActor(idle);
  const needs: [string, object, string][] = [
    ['actor', actor, '_snapshot _parent _processingStatus _actorScope _send _stop _stopProcedure _complete'],
    ['actor', actor, '_initState update observers options logic systemId select'],
    ['system', actor.system, '_relay _sendInspectionEvent _unregister scheduler inspect'],
    ['machine', abilityLifecycle, 'options'],
    ['spawnChild()', spawnChild(idle), 'resolve execute src'],
    ['and()', and([]), 'check guards'],
  ];
  const missing = needs.flatMap(([name, holder, members]) =>
    members.split(' ').flatMap((member) => (member in holder ? [] : `${name}.${member}`)),
  );
  if (missing.length > 0)
    fail(owner, `the installed XState lacks ${missing.join(', ')}. Install xstate@${WORKING_VERSIONS}.`);
}
