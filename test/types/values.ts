// Compiled by authoring.test.ts, and never run.
import { raise } from 'xstate';
import { defineAbility, setupAbility, type Ability } from 'xstate-abilities';

const values = { windUp: 500, damage: ({ level }: { level: number }) => 40 * level };
const takesAny = (ability: Ability) => ability.level;

const charts = setupAbility({
  types: { values: {} as keyof typeof values, events: {} as { type: 'again' } },
  delays: { recovery: ({ context }) => context.ability.value('windUp') / 2 },
  actions: {
    later: raise({ type: 'again' }, { delay: 'windUp' }),
    pass: ({ context }) => takesAny(context.ability),
  },
});
const machine = charts.createMachine({
  entry: raise({ type: 'again' }, { delay: 'windUp' }),
  after: { windUp: {}, recovery: {}, 5: {} },
});
defineAbility({ id: 'a', values, machine, cost: { mana: values.damage }, charges: { max: () => 2, recharge: 5 } });

// With no names declared, any will do, and defineAbility checks them.
setupAbility().createMachine({ after: { windUp: {} }, entry: ({ context }) => context.ability.value('damage') });

// @ts-expect-error A misspelt value as a delay.
charts.createMachine({ after: { windup: {} } });
// @ts-expect-error A misspelt value as the delay of a raise.
charts.createMachine({ entry: raise({ type: 'again' }, { delay: 'windup' }) });
// @ts-expect-error A misspelt value.
charts.createMachine({ entry: ({ context }) => context.ability.value('damge') });
// @ts-expect-error A function is not JSON.
defineAbility({ id: 'b', meta: { icon: () => 1 } });
