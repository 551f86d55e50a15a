import type { AnyActorLogic } from 'xstate';
import { defineAbility, setupAbility, type AbilityDefinition } from 'xstate-abilities';
import { report, show } from './game.js';

/** An ability that waits on one task, and reports the named fields of each of its events and of its output. */
export function waiter(id: string, task: AnyActorLogic, input: object, fields: string[] = []): AbilityDefinition {
  return defineAbility({
    id,
    machine: setupAbility({ actors: { task } }).createMachine({
      id,
      initial: 'waiting',
      states: {
        waiting: {
          invoke: {
            id: 'task',
            src: 'task',
            input: () => input,
            onDone: {
              target: 'done',
              actions: ({ context, event }) => report(context.ability, `done ${show(event.output, fields)}`),
            },
          },
          on: {
            '*': { actions: ({ context, event }) => report(context.ability, `${event.type} ${show(event, fields)}`) },
          },
        },
        done: { type: 'final' },
      },
    }),
  });
}
