import type { ActivationProgress } from '../../asc/activation/activate.js';
import type { Activation } from '../../asc/state/activation.js';
import type { Spec } from '../../asc/state/spec.js';
import type { Decoder } from '../save/decoder.js';
import { Restoration } from '../save/restoration.js';
import type { RestoreOptions } from '../save/restore-types.js';
import type { Keyframe } from './recording-format.js';
import type { ServerPlayback } from './server-playback.js';

/** The restore with which a replay starts. It guesses at nothing, and a server's casts go on waiting for their clients. */
export class ReplayRestoration extends Restoration {
  constructor(
    decoder: Decoder,
    options: RestoreOptions,
    private readonly from: Pick<Keyframe, 'start' | 'served'>,
    private readonly server: ServerPlayback,
  ) {
    super(decoder, options, from.start.version, false);
  }

  override reopen(spec: Spec, id: number, progress: ActivationProgress): Activation {
    const activation = super.reopen(spec, id, progress);
    if (this.from.served?.twins.includes(id)) activation.twin = this.server.twinFor(activation);
    return activation;
  }

  override conclude(): void {
    super.conclude();
    if (this.from.served) this.server.restore(this.from.served);
  }
}
