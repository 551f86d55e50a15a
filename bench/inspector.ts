import {
  createWorld,
  defineAbility,
  defineAttributes,
  defineEffect,
  setupAbility,
  waitDelay,
  type World,
} from 'xstate-abilities';
import { serveInspector } from 'xstate-abilities/inspect/server';

/** What an attached inspector adds to one kind of cast. */
export interface InspectorCost {
  readonly cast: string;
  /** Microseconds for a cast with no inspector. */
  readonly aloneUs: number;
  readonly inspectedUs: number;
  /** The target is 2 at most. */
  readonly ratio: number;
}

const vitals = defineAttributes({ health: 1e12, mana: 1e12 });
const hit = defineEffect({
  id: 'hit',
  modifiers: [{ attribute: 'health', op: 'add', magnitude: -5 }],
  cues: ['GameplayCue.Hit'],
});
const rules = { cost: { mana: 1 }, cooldown: 50, activationOwnedTags: ['State.Casting'] };
const machine = setupAbility({ actors: { waitDelay } }).createMachine({
  initial: 'casting',
  states: {
    casting: { entry: 'commit', invoke: { src: 'waitDelay', input: { ms: 100 }, onDone: 'done' } },
    done: { type: 'final', entry: ({ context }) => context.ability.applyEffectToOwner(hit) },
  },
});
const abilities = [
  defineAbility({ id: 'chart with a task', ...rules, machine }),
  defineAbility({ id: 'chart, per execution', ...rules, machine, instancing: 'perExecution' }),
  defineAbility({
    id: 'function',
    ...rules,
    activate: (ability) => void (ability.commit() && ability.applyEffectToOwner(hit)),
  }),
];

/** Returns what times one round, in microseconds a cast. */
function caster(world: World, ability: (typeof abilities)[number], casts: number): () => number {
  const asc = world.createAsc({ attributes: [vitals] });
  asc.giveAbility(ability);
  return () => {
    const start = performance.now();
    for (let count = 0; count < casts; count++) {
      if (!asc.tryActivateAbility(ability).ok) throw new Error(`"${ability.id}" was refused.`);
      world.tick(100);
    }
    return ((performance.now() - start) * 1000) / casts;
  };
}

/** Times whole casts with and without an inspector, in the best of twenty alternating rounds. */
export async function measureInspector(casts = 2000): Promise<InspectorCost[]> {
  const costs: InspectorCost[] = [];
  for (const ability of abilities) {
    const inspected = createWorld();
    const server = await serveInspector(inspected);
    try {
      const [alone, watched] = [caster(createWorld(), ability, casts), caster(inspected, ability, casts)];
      const rounds = Array.from({ length: 20 }, () => ({ alone: alone(), watched: watched() }));
      const aloneUs = Math.min(...rounds.map((round) => round.alone));
      const inspectedUs = Math.min(...rounds.map((round) => round.watched));
      costs.push({ cast: ability.id, aloneUs, inspectedUs, ratio: inspectedUs / aloneUs });
    } finally {
      await server.close();
    }
  }
  return costs;
}
