import { inputWait, type InputWait } from './input-wait.js';

/** Waits until the ability's input is released. With `repeat` it sends `input.released` each time instead of finishing. */
export const waitInputRelease: InputWait<'input.released'> = /* @__PURE__ */ inputWait(
  'waitInputRelease',
  'release',
  'input.released',
);
