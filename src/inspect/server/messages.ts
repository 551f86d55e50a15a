import * as v from 'valibot';
import { type Request } from '../protocol/frame.js';
import { topics } from '../protocol/history.js';

import { recordingControls } from './recording-messages.js';
import { stageControl } from './stage-messages.js';

const time = v.pipe(v.number(), v.finite(), v.minValue(0));
const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const range = { from: whole, count: whole };

const query = v.object({
  selection: v.object({
    asc: v.optional(v.string()),
    spec: v.optional(whole),
    actor: v.optional(v.string()),
    connection: v.optional(whole),
  }),
  lifecycle: v.optional(v.string()),
  world: v.optional(whole),
  follow: v.boolean(),
  stage: v.optional(v.boolean()),
  search: v.string(),
  tree: v.object(range),
  chartId: v.optional(whole),
  timeline: v.optional(v.object({ ...range, span: time, end: v.optional(time) })),
  log: v.optional(
    v.object({
      text: v.string(),
      hidden: v.array(v.picklist(topics)),
      selectedOnly: v.boolean(),
      problemsOnly: v.optional(v.boolean()),
    }),
  ),
});

const control = v.union([
  v.object({ type: v.picklist(['activate', 'cancel']), asc: v.string(), spec: whole }),
  v.object({ type: v.picklist(['confirmInput', 'cancelInput']), asc: v.string() }),
  v.object({ type: v.picklist(['pause', 'resume', 'step']) }),
  ...recordingControls,
  stageControl,
  v.object({
    type: v.literal('command'),
    card: v.string(),
    label: v.string(),
    value: v.optional(v.pipe(v.number(), v.finite())),
  }),
]);

const message = v.pipe(
  v.string(),
  v.parseJson(),
  v.union([
    v.object({ query, controls: v.array(control) }),
    v.object({ type: v.picklist(['xstate.inspecting', 'xstate.event']) }),
  ]),
);

/** A request of our viewer, or a message of an `@xstate/inspect` receiver. Undefined for anything else. */
export function parseMessage(text: string): Request | { readonly type: string } | undefined {
  const result = v.safeParse(message, text);
  return result.success ? result.output : undefined;
}
