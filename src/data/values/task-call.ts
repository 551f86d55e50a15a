// A task with its input, as `invoke` and `spawnChild` name one.
import { object } from '../../validation/checks.js';
import { caseSchema, choose, namesSchema } from '../reading/choice.js';
import { fields, live, schemaOf, type DataOfFields, type Description, type Fields } from '../reading/description.js';
import { json, text } from './basics.js';
import { builtInTasks } from './built-in-tasks.js';

/** XState keeps a chart's children in a plain object, where a name such as "constructor" is taken. */
export const childId: Description<string> = {
  ...text,
  read: (value, at) => (typeof value === 'string' && value in Object.prototype ? at.taken() : text.read(value, at)),
};

const common = {
  src: [{ ...text, schema: () => namesSchema(builtInTasks) } as Description<string>, "The task's name."],
  id: [childId, "The id of the task's actor."],
  systemId: [text, 'Its id in the system of the ASC.'],
  input: [live(json), "The task's input."],
} as const;

/** An object with `src`, `input` and these other fields. It gives the chart the task that it names. */
export function taskCall<const F extends Fields>(others: F): Description<DataOfFields<typeof common & F, 'src'>> {
  const all = { ...common, ...others };
  return {
    read(value, at) {
      const given = at.check(object, value);
      if (!given) return undefined;
      const chosen =
        given['src'] === undefined ? undefined : choose('tasks', builtInTasks, given['src'], at.into('src'));
      if (chosen) at.setting.chart!.actors[chosen.name] = chosen.own ?? chosen.builtIn!.logic;
      const input = chosen?.builtIn?.input;
      const src = [{ ...text, read: (name: unknown): unknown => name }, ''] as const;
      // A built-in task's input is read even when it is absent, to find what it requires.
      return fields({ ...all, src, input: [live(input ?? json), ''] }, 'src').read(
        input ? { input: {}, ...given } : given,
        at,
      );
    },
    schema: (writer) => ({
      ...fields<Fields, string>(all, 'src').schema(writer),
      allOf: Object.entries(builtInTasks).map(([name, { input }]) =>
        caseSchema('src', name, { type: 'object', properties: { input: schemaOf(input, { ...writer, live: true }) } }),
      ),
    }),
  };
}
