// Compiled by authoring.test.ts, and never run.
import { sendTo, setup } from 'xstate';
import { ascLogic, createWorld, type AscSnapshot } from 'xstate-abilities';

const world = createWorld();
const { actor } = world.createAsc();
const snapshot: AscSnapshot = actor.getSnapshot();

snapshot.matches('noAvatar');
snapshot.can({ type: 'tryActivateAbility', ability: 'fireball' });
snapshot.context.effects[0]?.endsAt satisfies number | undefined;
snapshot.context.abilities[0]?.ability satisfies string | undefined;
actor.select(({ context }) => context.tags['State.Stunned']).get() satisfies number | undefined;
actor.send({ type: 'applyEffect', effect: 'burn', options: { source: 'orc', level: 2 } });
actor.send({ type: 'giveAbilitySet', set: 'kit' });
actor.send({ type: 'tryActivateAbility', ability: 3, options: { payload: { target: 'orc' } } });
actor.on('attribute.changed', ({ to }) => to satisfies number);
actor.on('*', (event) => event.type === 'ability.ended' && (event.cancelled satisfies boolean));

// @ts-expect-error: users see only three states
snapshot.matches('dismantled');
// @ts-expect-error: no such command
snapshot.can({ type: 'nonsense' });
// @ts-expect-error: the ability is missing
snapshot.can({ type: 'tryActivateAbility' });
// @ts-expect-error: the context is read-only
snapshot.context.attributes['mana'] = 1;
// @ts-expect-error: an effect has endsAt instead
void snapshot.context.effects[0]?.remaining;
// @ts-expect-error: a query is not a command
actor.send({ type: 'getTags' });
// @ts-expect-error: a misspelt option
actor.send({ type: 'applyEffect', effect: 'burn', options: { levl: 2 } });
// @ts-expect-error: no such event
actor.on('ability.endd', () => {});

const game = setup({ actors: { ascLogic } });
game.createMachine({
  entry: sendTo('hero', { type: 'confirmInput' }),
  invoke: {
    id: 'hero',
    src: 'ascLogic',
    input: { world, id: 'hero' },
    onSnapshot: { guard: ({ event }) => event.snapshot.matches('ready') },
  },
});
// @ts-expect-error: the world is missing
game.createMachine({ invoke: { src: 'ascLogic', input: { id: 'hero' } } });
