// Turns what a server says of a cast into the client's own terms: its clock, its effect handles and its objects.
import { destroy } from '../../asc/grants/destroy.js';
import type { AscState } from '../../asc/state/asc-state.js';
import { isObject } from '../../validation/checks.js';
import { createAsc } from '../../world/create-asc.js';
import { Decoder } from '../../world/save/decoder.js';
import type { GameObjectKind } from '../../world/save/encoder.js';
import { awaitsEffect } from '../../world/save/restore-children.js';
import type { ActivationRecord, Deadline, TaskRecord } from '../../world/save/save-format.js';
import type { Replica } from '../client/replica.js';

/** An effect that this client predicted has kept the handle that it had here. */
export const localHandles = ({ effects }: Replica, handles: readonly number[]): number[] =>
  handles.map((handle) => effects.get(handle)?.handle ?? handle);

/** `shift` is what to add to the server's times. Effects and cues are left out, to be linked once the ASC has them. */
export function localize(replica: Replica, saved: ActivationRecord, shift: number): ActivationRecord {
  const shifted = <Timed extends { due: Deadline }>(timers: readonly Timed[] = []): Timed[] =>
    timers.map((timer) => ({ ...timer, due: [timer.due[0] + shift, timer.due[1]] }));
  const inputOf = ({ id, input }: TaskRecord): TaskRecord['input'] =>
    awaitsEffect.has(id) && isObject(input) && typeof input['handle'] === 'number'
      ? { ...input, handle: localHandles(replica, [input['handle']])[0]! }
      : input;
  return {
    ...saved,
    effects: undefined,
    cues: undefined,
    timers: shifted(saved.timers),
    children: saved.children?.map(({ task, ...child }) => ({
      ...child,
      task: task && { ...task, input: inputOf(task), startedAt: task.startedAt + shift, timers: shifted(task.timers) },
    })),
  };
}

export class ClientDecoder extends Decoder {
  /** A hidden ASC comes as a destroyed one, which is what a client is left with when an ASC stops being relevant. */
  protected override destroyedAsc(id: string): AscState {
    if (!this.destroyed[0]) destroy((this.destroyed[0] = createAsc(this.world, { id, avatar: null })));
    return this.destroyed[0];
  }

  /** Avatars and owners are this client's own. Source objects do not travel. */
  protected override gameObject(kind: GameObjectKind, id: string): unknown {
    return kind === 'sourceObject' ? undefined : this.world.find(id)?.[kind];
  }
}
