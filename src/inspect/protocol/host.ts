import type { Tone } from './common.js';

export interface Notice {
  readonly text: string;
  readonly tone: Tone;
}

/** A button or, with a `value`, a field for a number. Its label is unique in its card. */
export interface HostCommand {
  readonly label: string;
  readonly value?: number;
  readonly chosen?: boolean;
  readonly disabled?: boolean;
}

export interface HostCard<Command = HostCommand> {
  readonly id: string;
  /** Cards with the same name here stand together. */
  readonly column: string;
  readonly title: string;
  readonly status?: Notice | undefined;
  readonly text?: string;
  readonly facts: readonly { readonly name: string; readonly value: string }[];
  readonly commands: readonly Command[];
}

/** What the program that runs the world adds to the page. */
export interface HostView<Command = HostCommand> {
  readonly notices: readonly Notice[];
  /** The ASC that aims where the stage is clicked. With one, bodies can be dragged too. */
  readonly caster?: string;
  readonly cards: readonly HostCard<Command>[];
}
