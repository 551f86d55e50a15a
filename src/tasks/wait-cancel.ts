import { inputWait, type InputWait } from './input-wait.js';

/** Waits for `asc.cancelInput()`. With `repeat` it sends `input.cancelled` each time instead of finishing. */
export const waitCancel: InputWait<'input.cancelled'> = /* @__PURE__ */ inputWait(
  'waitCancel',
  'cancel',
  'input.cancelled',
);
