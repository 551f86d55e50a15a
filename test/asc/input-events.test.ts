import { expect, test } from 'vitest';
import { setupAbility, waitConfirm } from 'xstate-abilities';
import { arena } from './arena.js';

function listen() {
  const scene = arena();
  const heard: unknown[] = [];
  for (const type of ['input.pressed', 'input.released', 'input.confirmed', 'input.cancelled'] as const)
    scene.asc.on(type, (event) => heard.push(event));
  return { ...scene, heard };
}

test('each press, release, confirm and cancel is an event, though no ability listens', () => {
  const { asc, heard } = listen();
  asc.pressInput('q');
  asc.releaseInput('q');
  asc.pressInputTag('Input.Fire');
  asc.releaseInputTag('Input.Fire');
  asc.confirmInput();
  asc.cancelInput();
  expect(heard).toEqual([
    { type: 'input.pressed', inputId: 'q' },
    { type: 'input.released', inputId: 'q' },
    { type: 'input.pressed', tag: 'Input.Fire' },
    { type: 'input.released', tag: 'Input.Fire' },
    { type: 'input.confirmed' },
    { type: 'input.cancelled' },
  ]);
});

test('a press is heard before the ability that it starts', () => {
  const { asc, heard, give } = listen();
  give({ id: 'jump', activate: () => void heard.push('jump') }, { inputId: 'q' });
  asc.pressInput('q');
  expect(heard).toEqual([{ type: 'input.pressed', inputId: 'q' }, 'jump']);
});

test('a bound button is also a confirm, while a task waits for one', () => {
  const { asc, heard, start } = listen();
  const invoke = { src: 'waitConfirm', onDone: { actions: 'end' } } as const;
  start({ id: 'aim', machine: setupAbility({ actors: { waitConfirm } }).createMachine({ invoke }) });
  asc.bindInput({ confirm: 'Enter' });
  asc.pressInput('Enter');
  asc.pressInput('Enter');
  const press = { type: 'input.pressed', inputId: 'Enter' };
  expect(heard).toEqual([press, { type: 'input.confirmed' }, press]);
});

test('a listener that destroys the ASC at a press leaves nothing to start', () => {
  const { world, asc, errors, give } = listen();
  give({ id: 'jump' }, { inputId: 'q' });
  asc.on('input.pressed', () => asc.destroy());
  asc.pressInput('q');
  expect([errors, world.stats().activeAbilities]).toEqual([[], 0]);
});

test('an input hook that throws is reported, and cancels its ability', () => {
  const { asc, give, errors, log, watch } = arena();
  const onInputPressed = () => {
    throw new Error('jammed');
  };
  give({ id: 'gun', onInputPressed }, { inputId: 'fire' });
  watch('ability.ended');
  asc.pressInput('fire');
  asc.pressInput('fire');
  expect([errors, log]).toEqual([[expect.stringContaining('jammed')], ['cancelled gun']]);
});
