import { remove } from '../../kernel/lists.js';
import { Timer } from '../../kernel/timer.js';
import { sendFrom } from '../../machines/xstate/internals.js';
import type { Activation, ChartTimer } from '../state/activation.js';

function fire(record: ChartTimer): void {
  remove(record.activation.timers!, record);
  sendFrom(record.source, record.target, record.event);
}

/** `at` is in microseconds. Only a restore passes `order`. */
export function addChartTimer(details: Omit<ChartTimer, 'timer'>, at: number, order?: number): void {
  const record = details as ChartTimer;
  const { activation } = record;
  record.timer = new Timer(record, fire);
  (activation.timers ??= []).push(record);
  activation.world.clock.schedule(record.timer, at, order);
}

export function clearChartTimers(activation: Activation, matches?: (record: ChartTimer) => boolean): void {
  const { timers, asc } = activation;
  if (!timers?.length) return;
  for (const record of matches ? timers.filter(matches) : [...timers]) {
    asc.world.clock.cancel(record.timer);
    remove(timers, record);
  }
}
