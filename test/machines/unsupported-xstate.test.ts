import { expect, test } from 'vitest';
import { Actor } from 'xstate';
import { createWorld } from 'xstate-abilities';
import manifest from '../../package.json' with { type: 'json' };

test.each(['_stopProcedure', '_send', 'update'])(
  'createWorld names a missing %s, and the versions that work',
  (name) => {
    const member = Object.getOwnPropertyDescriptor(Actor.prototype, name)!;
    Reflect.deleteProperty(Actor.prototype, name);
    try {
      expect(() => createWorld()).toThrow(
        `createWorld: the installed XState lacks actor.${name}. Install xstate@${manifest.peerDependencies.xstate}.`,
      );
    } finally {
      Object.defineProperty(Actor.prototype, name, member);
    }
  },
);
