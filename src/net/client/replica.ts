import type { ModifierOp } from '../../api/attribute-types.js';
import type { CueParameters } from '../../api/cue-types.js';
import type { AscState } from '../../asc/state/asc-state.js';
import type { PlayingMontage } from '../../asc/state/montage.js';
import type { Application } from '../../effects/application.js';
import type { AttributeSetRules } from '../../effects/attributes/define-attributes.js';
import type { LastingCue } from '../../effects/cues.js';
import type { Shield } from '../../effects/hits/shields.js';
import type { Tag } from '../../tags/tag-table.js';
import type { ContextEntry, HeaderEntry, SpecEntry } from '../entries.js';

/** A lasting effect as it should be on this client. Times are the client's microseconds. */
export interface EffectState {
  /** The client's handle: the server's, unless the effect was predicted here first. */
  handle: number;
  readonly application: Application;
  readonly magnitudes: readonly number[];
  readonly on: boolean;
  stacks: number;
  shield: Shield | undefined;
  endsAt: number;
  duration: number;
  readonly fullDuration: number;
  /** Whether its time runs out here without waiting for the server: a cooldown, or anything predicted. */
  anticipated: boolean;
}

/** An effect that the server holds. */
export interface ServerEffect extends EffectState {
  readonly key: number;
  /** What is added to the server's times. A predicted effect keeps the head start that it had. */
  shift: number;
  /** Whether it has no such head start, so that its shift is only an estimate of the server's clock. */
  estimated: boolean;
  /** How many hold it, apart from the abilities that this client runs too. */
  readonly holders: number;
}

/** A lasting cue as it should be on this client. */
export interface CueState {
  readonly tag: Tag;
  readonly parameters: CueParameters;
  readonly key: number;
  /** The effect that holds it: by the server's handle for the server's cue, and by the client's for a predicted one. 0 for none. */
  readonly effect: number;
  readonly late: boolean;
  /** The cue that was started for it. It is not started again when code on this client has removed it. */
  local: LastingCue | undefined;
  /** When it was first found removed. */
  dismissedAt?: number | undefined;
}

/** One thing that this client did in a prediction window. */
export type Prediction = { readonly key: number } & (
  | {
      readonly kind: 'execute';
      readonly application: Application;
      readonly steps: readonly { attribute: string; op: ModifierOp; magnitude: number }[];
    }
  | { readonly kind: 'apply'; readonly effect: EffectState; readonly at: number; readonly atEnd: boolean }
  | { readonly kind: 'absorb'; readonly handle: number; readonly taken: number }
  | { readonly kind: 'remove'; readonly handle: number; readonly stacks: number }
  | { readonly kind: 'cue'; readonly cue: CueState }
);

/**
 * What a client knows of one ASC: the server's last word, and its own open predictions. The ASC's live state is always
 * worked out from these two, so accepting or rejecting a key is only taking its predictions off the list.
 */
export class Replica {
  /** The entries as they came, to be read again after a patch. */
  readonly entries = new Map<string, unknown>();
  /** Whether they have been read again since the ASC's effects were last written. */
  reread = false;
  /** The attribute sets that the ASC has on the server's word. */
  sets: readonly AttributeSetRules[] = [];
  header: HeaderEntry = { sets: [], controlled: false, effects: false, relationships: [] };
  readonly attributes = new Map<string, readonly [base: number, current: number]>();
  /** By the server's name. */
  readonly tags = new Map<string, number>();
  /** By the server's handle. */
  readonly effects = new Map<number, ServerEffect>();
  readonly cues = new Map<number, CueState>();
  readonly specs = new Map<number, SpecEntry>();
  /** The specs that the server is running with no twin. */
  readonly running = new Set<number>();
  readonly contexts = new Map<number, ContextEntry>();
  /** The specs whose context has yet to be put in place. */
  readonly staleContexts = new Set<number>();
  montage: { readonly id: number; readonly local: PlayingMontage } | undefined;
  /** Oldest first. */
  predictions: Prediction[] = [];
  /** The cues that were started from this replica, each with its place in the projection. */
  readonly startedCues = new Map<LastingCue, string>();
  /** The handles of effects that the server has let expire, until they are announced. */
  readonly expired = new Set<number>();

  constructor(readonly asc: AscState) {}
}
