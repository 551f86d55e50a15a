import { Activation } from '../../asc/state/activation.js';
import { AscState } from '../../asc/state/asc-state.js';
import type { CallTarget } from '../../asc/state/ports.js';
import { isObject } from '../../validation/checks.js';
import { Encoder, type GameObjectKind } from '../save/encoder.js';
import { lean } from '../save/records.js';
import type { Value } from '../save/save-format.js';
import type { Invocation } from './recording-format.js';

/** Writes down calls. An ASC may have several avatars in one recording, so each after the first has its number. */
export class CallEncoder extends Encoder {
  private readonly counts = new Map<string, number>();

  call(target: CallTarget, name: string, args: readonly unknown[]): Invocation {
    const owner = `record, ${name}`;
    const on =
      target &&
      this.encode(
        target instanceof AscState || target instanceof Activation ? target.api : target,
        owner,
        'its target',
      );
    const { id, asc } = (on ?? {}) as { id?: string; asc?: unknown };
    const ascId = typeof asc === 'string' ? asc : id;
    const given = args.flatMap((arg, index) =>
      arg === undefined
        ? []
        : [[index, this.encode(this.prepare(name, arg, ascId), owner, `arguments[${index}]`)] as const],
    );
    return lean<Invocation>({ on, name, args: given.length > 0 && Object.fromEntries(given) });
  }

  protected override gameObject(kind: GameObjectKind, id: string): Value {
    const nth = this.counts.get(`${kind} ${id}`) ?? 0;
    this.counts.set(`${kind} ${id}`, nth + 1);
    return nth === 0 ? { $: kind, id } : { $: kind, id, nth };
  }

  /** Names the game's objects in an argument, and leaves out `onEnded`, which is a listener. */
  private prepare(command: string, arg: unknown, ascId: string | undefined): unknown {
    if (!isObject(arg)) return arg;
    if (command === 'send') {
      const fields = ['info', 'options', 'changes'].filter((field) => field in arg);
      return {
        ...arg,
        ...Object.fromEntries(fields.map((field) => [field, this.prepare(String(arg['type']), arg[field], ascId)])),
      };
    }
    if (command === 'createAsc' || command === 'initAbilityActorInfo') {
      const id = ascId ?? arg['id'] ?? `asc${this.world.lastId + 1}`;
      for (const role of ['avatar', 'owner'] as const) this.name(arg[role], role, id);
    }
    this.name(arg['sourceObject'], 'sourceObject');
    return command === 'tryActivateAbility' && 'onEnded' in arg ? { ...arg, onEnded: undefined } : arg;
  }
}
