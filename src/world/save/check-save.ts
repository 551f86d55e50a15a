import { activationGroup } from '../../asc/state/ability-rules.js';
import { teamName } from '../../asc/state/team.js';
import { cueTag } from '../../effects/cues.js';
import { inputId } from '../../effects/definition/effect-fields.js';
import { effectData, effectOrigin } from '../../effects/hits/effect-context.js';
import { whole } from '../../kernel/timer.js';
import { tagName, tagNames } from '../../tags/tag-table.js';
import {
  anything,
  count,
  fail,
  finite,
  flag,
  isObject,
  list,
  listOf,
  nonNegative,
  object,
  oneOf,
  recordOf,
  rule,
  shape,
  text,
  type Check,
} from '../../validation/checks.js';
import { json } from '../../validation/json.js';
import { SAVE_FORMAT, SAVE_VERSION, type WorldRecord } from './save-format.js';

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): Check<number> {
  const range = max === Number.MAX_SAFE_INTEGER ? `, ${min} or more` : ` from ${min} to ${max}`;
  return rule(`a whole number${range}`, (n: number) => Number.isInteger(n) && n >= min && n <= max);
}

export function tuple(...items: Check[]): Check {
  return (value, owner, path) =>
    list(value, owner, path).length === items.length
      ? items.map((item, index) => item((value as unknown[])[index], owner, `${path}[${index}]`))
      : fail(owner, `${path} must have ${items.length} items.`);
}

/** An object with all of `required` and any of `optional`. */
export function fields<T>(required: Record<string, Check>, optional: Record<string, Check> = {}): Check<T> {
  return shape({ ...required, ...optional }, ...Object.keys(required));
}

/** Refuses what is not of this format, or is of a later version, before its fields are looked at. */
export function checkHeader(
  given: unknown,
  caller: string,
  noun: string,
  format: string,
  version: number,
): Record<string, unknown> {
  if (typeof given === 'string') fail(caller, `the ${noun} is still text. Pass it through JSON.parse first.`);
  if (!isObject(given) || given['format'] !== format)
    fail(caller, `this is not a ${noun}: its "format" is not "${format}".`);
  const found = count(given['version'], `${caller}: the ${noun} is damaged`, 'version');
  if (found > version)
    fail(caller, `the ${noun} has version ${found}, and this library reads up to version ${version}. Update it.`);
  return given;
}

/** The checks of a save whose clock and last id are these. */
function worldShape({ now, orders }: WorldRecord['clock'], lastId: number): Check<WorldRecord> {
  const index = wholeNumber(0);
  const handle = wholeNumber(1, lastId);
  const handleOrNone = wholeNumber(0, lastId);
  const taken = new Set<unknown>();
  const newHandle: Check = (value, owner, path) => {
    if (taken.has(handle(value, owner, path))) fail(owner, `${path} is ${value}, which something else has already.`);
    taken.add(value);
    return value;
  };
  const order = wholeNumber(1, orders);
  // Version 1 has deadlines beyond the clock's limit.
  const time = (min: number, max = Infinity): Check =>
    rule(
      max < Infinity ? `a time from ${min} to ${max}` : `a time of ${min} or more`,
      (n: number) => Number.isFinite(n) && whole(n) >= min && whole(n) <= max,
    );
  const deadline = tuple(time(now), order);
  const values = recordOf(tuple(finite, finite));
  const setByCaller = recordOf(finite);
  const string = rule('a string', (value) => typeof value === 'string');
  const data = rule('an object, and no reference', (value) => isObject(value) && (value['$'] ?? 'data') === 'data');
  const history = recordOf(listOf(text));
  const chart = fields(
    { state: json, context: data },
    { history, unset: listOf(string), waits: listOf(text), children: data },
  );
  const task = fields(
    { id: text, serial: newHandle, startedAt: time(0, now), input: anything },
    { state: anything, timers: listOf(fields({ name: string, due: deadline })) },
  );
  const activation = fields(
    { id: newHandle, spec: handle, group: activationGroup },
    {
      outdated: flag,
      event: data,
      uncancellable: flag,
      blocks: tagNames,
      blocksWithdrawn: flag,
      triedCommit: flag,
      castTags: tagNames,
      owesCooldown: flag,
      hit: flag,
      camera: fields({ mode: json, order: newHandle }),
      effects: listOf(handle),
      cues: listOf(handle),
      namesToEnd: listOf(text),
      namesToCancel: listOf(text),
      spawned: count,
      chart,
      children: listOf(
        fields({ id: string }, { parent: index, src: text, systemId: text, syncSnapshot: flag, chart, task }),
      ),
      timers: listOf(fields({ event: data, due: deadline }, { source: index, target: object, id: string })),
    },
  );
  const spec = fields(
    { handle: newHandle, ability: text, level: finite },
    {
      inputId,
      dynamicTags: tagNames,
      sourceObject: anything,
      setByCaller,
      grantedBy: handle,
      inputPressed: flag,
      removeOnEnd: flag,
      passive: text,
      kept: fields({ context: data }, { history, unset: listOf(string) }),
    },
  );
  const effect = fields(
    { handle: newHandle, effect: text, level: finite, stacks: count },
    {
      inhibited: flag,
      magnitudes: listOf(finite),
      outline: fields(
        {},
        { modifiers: listOf(tuple(text, text)), grants: listOf(fields({ ability: text }, { level: finite, inputId })) },
      ),
      time: fields({ duration: time(1), fullDuration: time(1), ends: deadline }),
      period: fields({
        ms: rule('0.001 or more', (ms: number) => Number.isFinite(ms) && ms >= 0.001),
        start: time(0),
        done: wholeNumber(-1),
        order,
      }),
      cues: listOf(handle),
      source: anything,
      sourceTags: tagNames,
      castTags: tagNames,
      sourceValues: values,
      lastSourceValues: values,
      targetValues: values,
      skipped: listOf(text),
      setByCaller,
      tags: tagNames,
      grantedTags: tagNames,
      cueParameters: recordOf(json),
      data: effectData,
      origin: effectOrigin,
      shield: fields({ amount: nonNegative, left: nonNegative }),
    },
  );
  const basics = { id: text, attributeSets: listOf(tuple(text, wholeNumber(0))), attributes: values };
  const looseTags = listOf(tuple(tagName, count, index));
  const asc = fields(
    {
      ...basics,
      replication: oneOf('full', 'mixed', 'minimal'),
      specs: listOf(spec),
      activations: listOf(activation),
      effects: listOf(effect),
    },
    {
      looseTags,
      team: teamName,
      owner: anything,
      avatar: anything,
      cues: listOf(fields({ id: newHandle, tag: cueTag, parameters: recordOf(json) }, { waiting: flag })),
      abilitySets: listOf(
        fields({
          handle: newHandle,
          attributeSets: listOf(text),
          specs: listOf(handle),
          effects: listOf(handleOrNone),
        }),
      ),
      holds: listOf(fields({ task: handle }, { tags: tagNames, effects: listOf(handle) })),
      tagRelationships: list,
      tagResponses: listOf(
        fields({ tag: tagName, effect: text, handle: handleOrNone }, { opposingTag: tagName, opposingEffect: text }),
      ),
      blockedTags: listOf(tuple(tagName, count)),
      blockedInputs: listOf(tuple(inputId, count)),
      inhibited: flag,
      boundInputs: fields({}, { confirm: inputId, cancel: inputId }),
      inputTags: fields({ held: tagNames, pressed: tagNames, released: tagNames }),
      inputTagBuffers: listOf(tuple(tagName, nonNegative)),
      bufferedPress: fields({ specs: listOf(handle), ends: deadline }, { byTag: flag }),
      montage: fields({
        id: newHandle,
        info: fields({ montage: text, rate: finite, position: finite, startedAt: finite }, { section: text }),
      }),
      readBySpecs: flag,
      heldTags: listOf(tuple(tagName, count)),
    },
  );
  const word = wholeNumber(-(2 ** 31), 2 ** 31 - 1);
  return fields(
    {
      format: anything,
      version: anything,
      clock: anything,
      lastId: anything,
      random: tuple(word, word, word, word),
      ascs: listOf(asc),
    },
    {
      destroyed: listOf(fields(basics, { looseTags, team: teamName })),
      features: recordOf(list),
      departed: listOf(tuple(text, values)),
    },
  );
}

/** Checks all that can be checked without the definitions. The values in it are checked as they are decoded. */
export function checkSave(given: unknown, caller: string): WorldRecord {
  const saved = checkHeader(given, caller, 'save', SAVE_FORMAT, SAVE_VERSION);
  const owner = `${caller}: the save is damaged`;
  const carry = rule('from -0.5 to 0.5', (n: number) => typeof n === 'number' && Math.abs(n) <= 0.501);
  const clock = fields<WorldRecord['clock']>({ now: wholeNumber(0), carry, orders: wholeNumber(0) })(
    saved['clock'],
    owner,
    'clock',
  );
  return worldShape(clock, wholeNumber(0, 2 ** 48)(saved['lastId'], owner, 'lastId'))(saved, owner, '');
}
