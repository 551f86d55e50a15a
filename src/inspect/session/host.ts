import type { HostCard, HostCommand, HostView } from '../protocol/host.js';
import type { StageControl } from '../protocol/stage.js';

/** A command with what it does. It gets the number of a field, and what it throws is shown to the viewer. */
export interface Offer extends HostCommand {
  run(value: number | undefined): void;
}

/** A program that runs a world for the inspector, such as the studio. It is asked at each frame what it has to show. */
export type Host = () => HostView<Offer> & { readonly onStage?: (control: StageControl) => void };

/** Carries out a command, if the host still offers it. */
export function runCommand(host: Host | undefined, card: string, label: string, value: number | undefined): void {
  const cards: readonly HostCard<Offer>[] = host?.().cards ?? [];
  const offer = cards.find(({ id }) => id === card)?.commands.find((each) => each.label === label);
  if (!offer) throw new Error(`There is no command "${label}" for "${card}".`);
  offer.run(value);
}

export function runStageControl(host: Host | undefined, control: StageControl): void {
  const onStage = host?.().onStage;
  if (!onStage) throw new Error('Only the game can move its avatars.');
  onStage(control);
}
