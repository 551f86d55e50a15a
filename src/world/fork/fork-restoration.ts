import type { ActivationProgress } from '../../asc/activation/activate.js';
import type { Instance } from '../../asc/actors/instance.js';
import type { Activation } from '../../asc/state/activation.js';
import type { Spec } from '../../asc/state/spec.js';
import type { Decoder } from '../save/decoder.js';
import { Restoration } from '../save/restoration.js';
import { SAVE_VERSION } from '../save/save-format.js';
import type { WorldState } from '../world-state.js';

/** A restore that has the original at hand, and so can do what no save can: carry a cast on under a definition that is gone. */
export class ForkRestoration extends Restoration {
  override readonly exact = true;

  constructor(
    decoder: Decoder,
    private readonly original: WorldState,
  ) {
    super(decoder, {}, SAVE_VERSION, false);
  }

  override regrant(...given: Parameters<Restoration['regrant']>): Spec {
    const spec = super.regrant(...given);
    const id = (this.modelOf(spec).instance as Instance | undefined)?.id;
    // An instance keeps its id when its ability is renamed.
    if (id !== undefined && id !== (spec.instance as Instance).id) {
      spec.instance!.retire();
      spec.instance = this.world.hooks.createInstance(spec, id);
    }
    return spec;
  }

  override reopen(spec: Spec, id: number, progress: ActivationProgress): Activation {
    const model = this.modelOf(spec);
    // Activations come back oldest first.
    const { rules, instance, ownedTags, outdated, renameInput } = model.activations[spec.activations.length]!;
    const { instance: own, rules: current } = spec;
    // For a moment, the spec is as it was when the cast began.
    spec.rules = rules;
    if (instance !== model.instance)
      spec.instance =
        rules.instancing === 'perActor' ? this.world.hooks.createInstance(spec, (instance as Instance).id) : undefined;
    else if (rules !== current) own?.adopt(rules, () => undefined);
    const activation = Object.assign(super.reopen(spec, id, Object.assign(progress, { ownedTags })), {
      outdated,
      renameInput,
    });
    if (instance) (activation.instance as Instance).adopting = (instance as Instance).adopting;
    spec.rules = current;
    spec.instance = own;
    return activation;
  }

  private modelOf({ asc, handle }: Spec): Spec {
    return this.original.find(asc.id)!.specsByHandle.get(handle)!;
  }
}
