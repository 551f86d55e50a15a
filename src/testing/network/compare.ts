import type { Activation } from '../../asc/state/activation.js';
import type { AscState } from '../../asc/state/asc-state.js';
import { seesAttribute } from '../../net/server/redaction.js';
import { whereIs } from '../charts.js';
import type { Pair } from './join-client.js';

/** Whether an activation is meant to have a copy on the other side. */
export const isShared = ({ twin }: Activation): boolean => twin.side !== 'none';

/** What a client should know of an ASC, by the words for each fact. `original` is the server's copy of it. */
function factsOf(asc: AscState, original: AscState, controlled: boolean, withLooks: boolean): Map<string, string> {
  const facts = new Map<string, string>();
  const add = (name: string, value: unknown): void =>
    void facts.set(name, [...(facts.get(name)?.split(' and ') ?? []), String(value)].sort().join(' and '));
  for (const activation of asc.activations)
    if (isShared(activation)) add(`the state of "${activation.rules.id}"`, `"${whereIs(activation) || 'active'}"`);
  for (const [name, attribute] of original.attributes) {
    const own = seesAttribute(attribute, controlled) && asc.attributes.get(name);
    if (own) add(`the attribute "${name}"`, own.base === own.current ? own.base : `${own.current} (base ${own.base})`);
  }
  const allEffects = original.replication === 'full' || (original.replication === 'mixed' && controlled);
  for (const { rules, stacks, application, on } of asc.effects.values())
    if (allEffects || rules.replication === 'all')
      add(`the effect "${rules.id}"`, `${stacks} at level ${application.level}${on ? '' : ', inhibited'}`);
  if (controlled) for (const { rules, level } of asc.specs) add(`the grant of "${rules.id}"`, `level ${level}`);
  add('the team', asc.team);
  if (!withLooks) return facts;
  for (const tag of asc.tags.snapshot().tags) {
    // Each side has its own loose tags, apart from those that the server replicates.
    const { count = 0, replicated = 0 } = asc.looseTags?.get(tag) ?? {};
    const shared = asc.api.getTagCount(tag.name, { exact: true }) - count + (asc === original ? replicated : 0);
    if (shared > 0) add(`the count of the tag "${tag.name}"`, shared);
  }
  for (const { tag } of asc.cues ?? []) add(`the cue "${tag.name}"`, 'playing');
  if (asc.montage) add('the montage', `"${asc.montage.info.montage}"`);
  return facts;
}

/** The first thing that the client has otherwise than the server, as a sentence. */
export function findDifference({ sides: { server, client }, controls }: Pair): string | undefined {
  for (const id of new Set([...server.ascs.keys(), ...client.ascs.keys()])) {
    const [original, copy] = [server.find(id), client.find(id)];
    if (!original || !copy) return `At rest, ASC "${id}" is only on the ${original ? 'server' : 'client'}.`;
    // The tags, cues and montage of a `localOnly` ability are the client's alone.
    const withLooks = [...copy.activations].every(isShared);
    const theirs = factsOf(original, original, controls.includes(id), withLooks);
    const ours = factsOf(copy, original, controls.includes(id), withLooks);
    const name = [...theirs.keys(), ...ours.keys()].find((each) => theirs.get(each) !== ours.get(each));
    if (name !== undefined)
      return `At rest, ${name} on ASC "${id}" is ${theirs.get(name) ?? 'absent'} on the server and ${ours.get(name) ?? 'absent'} on the client.`;
  }
  return undefined;
}
