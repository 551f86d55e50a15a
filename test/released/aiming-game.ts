// Every targeter and confirmation, and the tasks that ask about geometry.
import {
  actorPlacement,
  cone,
  defineTargeter,
  groundTrace,
  lineTrace,
  moveToLocation,
  radius,
  spawnActor,
  waitOverlap,
  waitTargetData,
} from 'xstate-abilities';
import { cast, show, vitals, type Game } from './game.js';
import { waiter } from './waiter.js';

const wounded = defineTargeter({
  id: 'wounded',
  extends: radius,
  accepts: (target) => target.id === 'orc' && target.getAttribute('health') < 100,
});
const sweep = defineTargeter<{ ticks: number }, { seen: number }>({
  id: 'sweep',
  start: (targeting) => void (targeting.state = { seen: 0 }),
  update: ({ state, params, confirm }) => void (++state.seen >= params.ticks && confirm()),
  produce: ({ state, elapsed }) => [{ kind: 'location', from: { x: 0, y: 0 }, to: { x: state.seen, y: elapsed } }],
});

const aim = (id: string, targeter: object, confirmation: string) =>
  waiter(id, waitTargetData, { targeter, confirmation, name: 'aim' }, ['data']);

const byName = aim('line', lineTrace({ range: 10 }), 'custom');
const multi = aim('ground', groundTrace({ range: 10, radius: 3 }), 'customMulti');
const aimers = [
  aim('radius', radius({ radius: 6, maxTargets: 2 }), 'userConfirmed'),
  aim('cone', cone({ range: 8, angle: 60, filter: { ignore: ['State.Dead'] } }), 'userConfirmed'),
  aim('placement', actorPlacement({ range: 2, clearance: 0.5, actor: 'totem' }), 'userConfirmed'),
  aim('wounded', wounded({ radius: 9 }), 'userConfirmed'),
  aim('sweep', sweep({ ticks: 3 }), 'custom'),
  byName,
  multi,
  waiter('trap', waitOverlap, { radius: 1, at: { x: 20, y: 0 } }, ['data']),
  waiter('aura', waitOverlap, { radius: 5, repeat: true }, ['data']),
];
const dash = waiter('dash', moveToLocation, { to: { x: 20, y: 0 }, ms: 1000 });
const summon = waiter('summon', spawnActor, { actor: 'totem', data: { life: 3 } }, ['id']);
const nova = aim('nova', radius({ radius: 30 }), 'instant');

export const aimingGame: Game = {
  name: 'aiming',
  definitions: [vitals, wounded, sweep, ...aimers, dash, summon, nova],
  props: () => ({
    avatars: {
      mage: { position: { x: 0, y: 0 }, aim: { x: 6, y: 0 } },
      orc: { position: { x: 4, y: 0 }, radius: 1 },
      wolf: { position: { x: 0, y: 8 }, radius: 1 },
      rogue: { position: { x: 20, y: 16 } },
    },
  }),
  opening({ world, avatars, asc }) {
    for (const [id, avatar] of Object.entries(avatars)) world.createAsc({ id, avatar, attributes: [vitals] });
    asc('orc').setBaseAttribute('health', 60);
    for (const each of aimers) cast(asc('mage'), each);
    cast(asc('rogue'), dash);
    world.tick(250);
    asc('mage').getAbilityInstances(multi)[0]!.confirmTaskByInstanceName('aim');
  },
  steps: {
    'a look at the reticles': ({ asc }) =>
      asc('mage')
        .getTargetPreviews()
        .map((preview) => show(preview, ['targeter', 'place', 'targets', 'valid'])),
    'the wolf coming near': ({ world, avatars }) => {
      avatars['wolf']!.position = { x: 0, y: 3 };
      world.tick(250);
      return avatars['rogue']!.position;
    },
    'a confirm': ({ asc }) => asc('mage').confirmInput(),
    'a confirm by name': ({ asc }) => asc('mage').getAbilityInstances(byName)[0]!.confirmTaskByInstanceName('aim'),
    'a last shot': ({ asc }) => asc('mage').getAbilityInstances(multi)[0]!.confirmTaskByInstanceName('aim', true),
    'the end of the dash': ({ world, avatars }) => {
      world.tick(500);
      return avatars['rogue']!.position;
    },
    'a summons and a nova': ({ asc }) => [summon, nova].forEach((each) => cast(asc('mage'), each)),
    'cancelling the aura': ({ asc }) => asc('mage').cancelAbilities(),
  },
};
