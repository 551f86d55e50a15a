import { inputWait, type InputWait } from './input-wait.js';

/** Waits until the ability's input is pressed. With `repeat` it sends `input.pressed` each time instead of finishing. */
export const waitInputPress: InputWait<'input.pressed'> = /* @__PURE__ */ inputWait(
  'waitInputPress',
  'press',
  'input.pressed',
);
