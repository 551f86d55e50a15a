import { createMachine, type AnyActorLogic, type AnyEventObject } from 'xstate';
import {
  createWorld,
  defineAbility,
  waitTargetData,
  type Ability,
  type Json,
  type TargetData,
  type Targeter,
  type WorldOptions,
} from 'xstate-abilities';
import { activationOf } from '../../../src/asc/activation/ability-api.js';
import { judgeAim } from '../../../src/tasks/claims/judge-aim.js';

export interface Arena extends WorldOptions {
  /** Avatars by id. `me` is the caster, and stands at the origin unless it is given. */
  bodies?: Record<string, object | null>;
  /** Gives the activation a stand-in for its twin across the network. */
  side?: 'client' | 'server';
}

export const at = (x: number, y = 0, more = {}) => ({ position: { x, y }, ...more });
export const actors = (...ids: unknown[]) => ({ kind: 'actors', ids });
export const location = (x: number, y = 0) => ({ kind: 'location', from: { x: 0, y: 0 }, to: { x, y } }) as const;

/** Runs one task, named `task`, in an ability that records what it hears and never ends by itself. */
export function runTask(task: unknown, input: object, { bodies = {}, side, ...options }: Arena = {}) {
  const errors: string[] = [];
  const warnings: string[] = [];
  const heard: { type: string; [field: string]: unknown }[] = [];
  const signals: Json[] = [];
  const world = createWorld({
    onError: (error) => errors.push((error as Error).message),
    onWarning: (warning) => warnings.push(warning),
    ...options,
  });
  for (const [id, avatar] of Object.entries({ me: at(0), ...bodies })) world.createAsc({ id, avatar });
  const me = world.getAsc('me')!;
  const probe = defineAbility({
    id: 'probe',
    machine: createMachine({
      invoke: {
        src: task as AnyActorLogic,
        input: { name: 'task', ...input },
        onDone: {
          actions: ({ event }: { event: AnyEventObject }) => heard.push({ type: 'done', output: event['output'] }),
        },
      },
      on: Object.fromEntries(
        ['target.*', 'overlap.*', 'spawn.*'].map((type) => [
          type,
          { actions: ({ event }: { event: { type: string } }) => heard.push(event) },
        ]),
      ),
    }),
  });
  me.giveAbility(probe);
  let ability!: Ability;
  me.on('ability.activated', ({ instance }) => {
    ability = instance;
    if (!side) return;
    activationOf(ability)!.twin = {
      side,
      mayEnd: true,
      judgeAim,
      takesInput: side === 'client',
      serverIsAhead: false,
      accepted: true,
      signal(_task, data, then) {
        signals.push(data);
        then?.();
      },
      deliver() {},
      ended() {},
    };
  });
  me.tryActivateAbility(probe);
  return {
    ...{ world, me, errors, warnings, heard, signals, ability },
    types: () => heard.map(({ type }) => type),
    /** Hands the task a message from its client. False if nothing took it. */
    receive: (message: unknown) => activationOf(ability)!.tasks[0]?.receive(message as Json) ?? false,
  };
}

/** What a confirm gives, and what was shown just before it. */
export function aim(targeter: Targeter, arena?: Arena) {
  const { me, heard, errors } = runTask(waitTargetData, { targeter, confirmation: 'userConfirmed' }, arena);
  const [shown] = me.getTargetPreviews();
  me.confirmInput();
  if (errors.length > 0) throw new Error(errors[0]);
  const preview = shown && { place: shown.place, targets: shown.targets, valid: shown.valid };
  return { data: heard[0]?.['data'] as TargetData | undefined, preview };
}

/** Whether a server takes a client's data. It throws if the server does. */
export function serverTakes(targeter: Targeter, data: unknown, arena?: Arena): boolean {
  const { receive, types, errors } = runTask(waitTargetData, { targeter }, { ...arena, side: 'server' });
  receive([false, data]);
  const outcome = [...errors, ...types()].join();
  if (outcome !== 'target.valid,done' && outcome !== 'target.cancelled') throw new Error(`Unexpected: ${outcome}`);
  return outcome !== 'target.cancelled';
}

/** Geometry with nothing in it but a wall across x = 3. */
export const wall: WorldOptions['spatial'] = {
  raycast: (from, to) =>
    from.x < 3 && to.x >= 3
      ? [{ point: { x: 3, y: from.y + ((to.y - from.y) * (3 - from.x)) / (to.x - from.x) }, normal: { x: -1, y: 0 } }]
      : [],
};
