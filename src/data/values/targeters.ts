// A targeter is written with its parameters: `{ type: radius, radius: 5 }`.
import type { TargeterFactory } from '../../api/targeting-types.js';
import * as library from '../../tasks/library/index.js';
import { object } from '../../validation/checks.js';
import { caseSchema, choose, namesSchema } from '../reading/choice.js';
import {
  fields,
  named,
  andThen,
  type DataOf,
  type DataOfFields,
  type Description,
  type Field,
} from '../reading/description.js';
import { count, jsonObject, nonNegative, text } from './basics.js';
import { targetFilter } from './queries.js';

const common = {
  type: [text, "The targeter's name."],
  filter: [targetFilter, 'Who counts as a target. Default: everyone but the caster.'],
  tolerance: [nonNegative, "How far a client's distances may be off. Default: a tenth of the range."],
} as const;
const range = [nonNegative, 'How far it reaches from the caster.'] as const;
const maxTargets = [count, 'The most targets, nearest first. Default: all.'] as const;

interface Entry<Data> {
  readonly factory: TargeterFactory<never>;
  readonly about: string;
  readonly params: Description<Data>;
}

/** The fields must be just those that the targeter takes. */
function describe<
  Params,
  const F extends Record<Exclude<keyof Params, keyof typeof common>, Field>,
  Required extends keyof F & string,
>(
  factory: TargeterFactory<Params>,
  about: string,
  own: F,
  ...required: Required[]
): Entry<DataOfFields<typeof common & F, Required>> {
  return { factory: factory as TargeterFactory<never>, about, params: fields({ ...common, ...own }, ...required) };
}

const builtIns = {
  radius: describe(library.radius, 'The bodies near the caster.', { radius: range, maxTargets }, 'radius'),
  cone: describe(
    library.cone,
    'The bodies in a cone along the aim.',
    { range, angle: [nonNegative, 'In degrees, from edge to edge.'], maxTargets },
    'range',
    'angle',
  ),
  lineTrace: describe(library.lineTrace, 'The first body or scenery along the aim.', { range }, 'range'),
  unitTarget: describe(
    library.unitTarget,
    'The one body under the aim.',
    { range, assist: [nonNegative, 'How far from a body the aim may be.'] },
    'range',
  ),
  groundTrace: describe(
    library.groundTrace,
    'The ground under the aim.',
    { range, radius: [nonNegative, 'Also takes the bodies this near to that place.'], maxTargets },
    'range',
  ),
  actorPlacement: describe(
    library.actorPlacement,
    'A free place on the ground under the aim.',
    {
      range,
      clearance: [nonNegative, 'No target may be this near to the place.'],
      actor: [text, "What is being placed, for the game's preview."],
    },
    'range',
  ),
};

type TargeterData = DataOf<(typeof builtIns)[keyof typeof builtIns]['params']> | DataOf<typeof jsonObject>;

export const targeter: Description<TargeterData> = named('targeter', () => ({
  read(value, at) {
    const given = at.check(object, value);
    const chosen = given && choose('targeters', builtIns, given['type'], at.into('type'));
    if (!chosen) return undefined;
    const { builtIn, own } = chosen;
    if (own) at.catalog.borrowed.add(own);
    const make = (own ?? builtIn!.factory) as TargeterFactory<object>;
    const params: Description = builtIn?.params ?? jsonObject;
    return andThen(params, ({ type: _type, ...rest }: { type: string }) => make(rest)).read(value, at);
  },
  schema: (writer) => ({
    type: 'object',
    properties: { type: { description: common.type[1], ...namesSchema(builtIns) } },
    required: ['type'],
    allOf: Object.entries(builtIns).map(([name, { params }]) => caseSchema('type', name, params.schema(writer))),
  }),
}));
