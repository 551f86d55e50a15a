import { restoreActivation, type ActivationProgress } from '../../asc/activation/activate.js';
import { restoreSpec } from '../../asc/grants/grant.js';
import type { AbilityRules } from '../../asc/state/ability-rules.js';
import type { Activation } from '../../asc/state/activation.js';
import type { AscState } from '../../asc/state/asc-state.js';
import type { Spec } from '../../asc/state/spec.js';
import type { AttributeSetRules } from '../../effects/attributes/define-attributes.js';
import type { LastingCue } from '../../effects/cues.js';
import type { EffectRules } from '../../effects/definition/effect-rules.js';
import type { TaskRun } from '../../tasks/task-run.js';
import { findHeir } from '../patch/fit-attributes.js';
import { Patch } from '../patch/patch.js';
import type { Decoder } from './decoder.js';
import type { RestoreOptions } from './restore-types.js';

/** One restore in progress. A save may be older than its definitions, so every restore is a patch. */
export class Restoration extends Patch {
  /** The tasks that wait to be resumed. */
  readonly tasks: TaskRun[] = [];
  readonly activations: Activation[] = [];
  /** By id. One whose tag was dropped is there as undefined. */
  readonly cues = new Map<number, LastingCue | undefined>();
  /** The specs whose activations could not carry on. */
  readonly interrupted = new Set<Spec>();
  /** The handles of the effects that did not come back, and whose removal nobody will hear of. */
  readonly lostEffects = new Set<unknown>();

  /** Whether the state was made under these very definitions, as a fork's is, so that nothing needs checking or fitting. */
  readonly exact: boolean = false;

  constructor(
    readonly decoder: Decoder,
    options: RestoreOptions,
    readonly version: number,
    /** Whether to guess at what version 1 does not say. A replay does not: it must be the world that was recorded. */
    readonly guesses: boolean,
  ) {
    super(decoder.world, options, options.refresh ?? false);
  }

  /** Whether to refuse a cast that the first release would have opened, although it would hang or take a wrong turn. */
  get strict(): boolean {
    return this.refresh || this.version > 1;
  }

  /** Puts a grant back. */
  regrant(asc: AscState, rules: AbilityRules, grant: Parameters<typeof restoreSpec>[2]): Spec {
    return restoreSpec(asc, rules, grant);
  }

  /** Opens an activation that was running. */
  reopen(spec: Spec, id: number, progress: ActivationProgress): Activation {
    return restoreActivation(spec, id, progress);
  }

  effect(id: string): EffectRules {
    return this.decoder.definition('effect', this.renamed('effects', id));
  }

  /** The attribute set that stands for a saved one, or undefined if none does. */
  attributeSet(id: string): AttributeSetRules | undefined {
    const { definitions } = this.world;
    const lenient = this.refresh || this.renames.attributes !== undefined;
    const heir = lenient && !definitions.has('attributes', id) ? findHeir(this, id, definitions.all) : undefined;
    try {
      return heir ?? this.decoder.definition<AttributeSetRules>('attributes', id);
    } catch (error) {
      // With `refresh`, the game is asked about each of its attributes instead.
      if (!this.refresh) this.refuse(error);
      return undefined;
    }
  }
}
