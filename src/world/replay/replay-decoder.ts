import type { AscState } from '../../asc/state/asc-state.js';
import { Decoder } from '../save/decoder.js';
import type { GameObjectKind } from '../save/encoder.js';

/** Also knows the ASCs that are destroyed during a replay, and does without the game's own objects. */
export class ReplayDecoder extends Decoder {
  private readonly known = new Map<string, AscState[]>();
  private readonly supplied = new Set<unknown>();

  meet(asc: AscState): void {
    this.known.set(asc.id, [...(this.known.get(asc.id)?.slice(-1) ?? []), asc]);
  }

  protected override destroyedAsc(id: string, index: unknown): AscState | undefined {
    return (
      super.destroyedAsc(id, index) ??
      this.known
        .get(id)
        ?.filter(({ destroyed }) => destroyed)
        .at(-1)
    );
  }

  protected override gameObject(kind: GameObjectKind, id: string, found: unknown): unknown {
    if (found === undefined) return kind === 'sourceObject' ? { id } : {};
    // A respawn is noticed only if the new avatar is another object.
    if (this.supplied.has(found) && Object(found) === found) return Object.create(found as object);
    this.supplied.add(found);
    return found;
  }
}
