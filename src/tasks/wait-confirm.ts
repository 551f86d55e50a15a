import { inputWait, type InputWait } from './input-wait.js';

/** Waits for `asc.confirmInput()`. With `repeat` it sends `input.confirmed` each time instead of finishing. */
export const waitConfirm: InputWait<'input.confirmed'> = /* @__PURE__ */ inputWait(
  'waitConfirm',
  'confirm',
  'input.confirmed',
);
