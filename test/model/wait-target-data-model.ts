// What waitTargetData should do, written from its rules and without its chart.
export const modes = ['instant', 'userConfirmed', 'custom', 'customMulti'] as const;
export const sides = ['alone', 'client', 'server'] as const;
export const moves = [
  ...['confirmInput', 'cancelInput', 'confirm', 'confirmAndEnd', 'cancelByName', 'endByName', 'tick'],
  ...['targeterConfirms', 'targeterCancels', 'toggleTarget', 'cancelAbility'],
  ...['goodData', 'goodDataAndEnd', 'badData', 'badDataAndEnd', 'clientCancels', 'clientEnds'],
] as const;

export interface Start {
  readonly mode: (typeof modes)[number];
  readonly side: (typeof sides)[number];
  readonly hasTarget: boolean;
}

export interface Model extends Start {
  readonly running: boolean;
  readonly endAsked: boolean;
  readonly cancelAsked: boolean;
  /** What the last move made the ability hear. */
  readonly heard: readonly string[];
  /** What the last move sent to the server. */
  readonly shared: readonly string[];
}

const stop = (model: Model): Model => ({ ...model, running: false });
const share = (model: Model, message: string): Model =>
  model.side === 'client' ? { ...model, shared: [message] } : model;
const cancel = (model: Model): Model => stop(share({ ...model, heard: ['target.cancelled'] }, 'cancel'));
const goesOn = (model: Model, endTask: boolean): boolean => model.mode === 'customMulti' && !endTask;

function succeed(model: Model, endTask: boolean): Model {
  const told = share(model, endTask ? 'data and end' : 'data');
  return goesOn(model, endTask)
    ? { ...told, heard: ['target.valid'] }
    : stop({ ...told, heard: ['target.valid', 'done'] });
}

function confirm(model: Model, endTask: boolean): Model {
  if (model.hasTarget) return succeed(model, endTask);
  if (model.mode === 'instant') return cancel(model);
  return endTask ? stop(share(model, 'end')) : model;
}

function onServer(model: Model, move: string): Model {
  const endTask = move.endsWith('AndEnd');
  if (move.startsWith('goodData')) return succeed(model, endTask);
  if (move.startsWith('badData'))
    return goesOn(model, endTask) ? { ...model, heard: ['target.cancelled'] } : cancel(model);
  if (move === 'clientCancels') return cancel(model);
  return move === 'clientEnds' ? stop(model) : model;
}

function inControl(model: Model, move: string): Model {
  const bound = model.mode === 'userConfirmed';
  if (move === 'confirm' || move === 'targeterConfirms' || (move === 'confirmInput' && bound))
    return confirm(model, false);
  if (move === 'confirmAndEnd') return confirm(model, true);
  return move === 'targeterCancels' || (move === 'cancelInput' && bound) ? cancel(model) : model;
}

export function begin(start: Start): Model {
  const model = { ...start, running: true, endAsked: false, cancelAsked: false, heard: [], shared: [] };
  return start.mode === 'instant' && start.side !== 'server' ? confirm(model, false) : model;
}

export function next(before: Model, move: string): Model {
  const model = { ...before, heard: [], shared: [] };
  if (!model.running) return model;
  if (move === 'toggleTarget') return { ...model, hasTarget: !model.hasTarget };
  if (move === 'endByName') return { ...model, endAsked: true };
  if (move === 'cancelByName') return { ...model, cancelAsked: true };
  if (move === 'cancelAbility' || (move === 'tick' && model.endAsked)) return stop(model);
  if (move === 'tick' && model.cancelAsked) return cancel(model);
  return model.side === 'server' ? onServer(model, move) : inControl(model, move);
}
