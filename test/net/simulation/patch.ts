// A patch of the simulation's game, made of a random choice of changes.
import {
  defineAbility,
  defineAttributes,
  defineEffect,
  redefine,
  type AnyDefinition,
  type World,
} from 'xstate-abilities';
import type { createDice } from './dice.js';
import { change, chart, define, haste, onSelf, vitals } from './game.js';

interface Change {
  readonly definitions: readonly AnyDefinition[];
  readonly renames?: Readonly<Record<string, Record<string, string>>>;
}

const chill = defineEffect({
  id: 'chill',
  duration: 800,
  modifiers: [change('speed', -50)],
  grantedTags: ['State.Chilled'],
  cues: ['GameplayCue.Chill'],
});
export const nova = defineAbility({ id: 'nova', cost: { mana: 5 }, cooldown: 400, activate: onSelf(chill) });

const changes: Change[] = [
  { definitions: [nova, chill] },
  {
    definitions: [
      defineAttributes(
        {
          maxHealth: 100,
          health: { base: 100, min: 0, max: 'maxHealth' },
          mana: { base: 100, min: 0, max: 150 },
          speed: { base: 500, min: 150, max: 550 },
          armour: 5,
          threat: { base: 0, replication: 'none' },
          gold: { base: 10, replication: 'owner' },
        },
        { id: vitals.id },
      ),
    ],
  },
  {
    definitions: [
      defineEffect({
        id: 'haste',
        duration: 1400,
        modifiers: [change('maxHealth', 5), change('speed', 30)],
        grantedTags: ['State.Quick'],
        stacking: { by: 'target', limit: 2 },
        cues: ['GameplayCue.Quick'],
      }),
    ],
  },
  {
    definitions: [
      defineEffect({
        id: 'guard',
        duration: 'infinite',
        modifiers: [change('speed', 0.5, 'multiplyCompound')],
        grantedTags: ['State.Guarding'],
        blockAbilitiesWithTags: ['Ability.combo'],
      }),
    ],
  },
  {
    definitions: [
      defineEffect({ id: 'daze', duration: 300, grantedTags: ['State.Stunned'], cues: ['GameplayCue.Stun'] }),
    ],
    renames: { effects: { stun: 'daze' } },
  },
  {
    definitions: [define({ id: 'sprint', cooldown: 100, charges: { max: 1, recharge: 600 }, activate: onSelf(haste) })],
    renames: { abilities: { dash: 'sprint' } },
  },
  { definitions: [], renames: { tags: { 'Mark.Loose': 'Mark.Free', 'State.Poisoned': 'State.Sick' } } },
  {
    definitions: [
      define({
        id: 'wince',
        triggers: [{ tag: 'State.Poisoned', source: 'ownedTagPresent' }],
        activationOwnedTags: ['State.Groaning'],
      }),
    ],
  },
  { definitions: [define({ id: 'cleanse', netExecution: 'serverInitiated', cooldown: 300, activate: onSelf(haste) })] },
  { definitions: [define({ id: 'smite', cost: { mana: 5 }, activate: onSelf(haste) })] },
  {
    definitions: [
      define({
        id: 'ritual',
        cost: { mana: 30 },
        activationOwnedTags: ['State.Chanting'],
        machine: chart.createMachine({
          initial: 'meeting',
          states: {
            meeting: { invoke: { src: 'waitNetSync', onDone: 'done' } },
            done: { type: 'final', entry: 'commit' },
          },
        }),
      }),
    ],
  },
];

/** Returns what applies one and the same patch to any world. */
export function choosePatch({ below }: ReturnType<typeof createDice>) {
  const chosen = changes.filter((_, at) => at === 0 || below(3) > 0);
  const definitions = chosen.flatMap((each) => each.definitions);
  const renames = Object.assign({}, ...chosen.map((each) => each.renames));
  return (world: World) => redefine(world, definitions, { renames });
}
