import { expect, test } from 'vitest';
import {
  createWorld,
  defineAbility,
  defineAttributes,
  type AbilityConfig,
  type Asc,
  type World,
} from 'xstate-abilities';

/** Starts a loop, which calls `again` with what it does twice in each turn. */
type Loop = (world: World, again: (step: () => unknown) => void) => void;

const crowd = (world: World, size: number): Asc[] => Array.from({ length: size }, () => world.createAsc());

const hookLoop =
  (hook: keyof AbilityConfig, step: (asc: Asc) => unknown): Loop =>
  (world, again) => {
    const asc = world.createAsc();
    const config = { id: 'loop', [hook]: () => (again(() => step(asc)), false) };
    asc.giveAbility(defineAbility(config), { inputId: 1 });
    asc.pressInput(1);
    if (hook === 'onAvatarSet' || hook === 'onInputPressed') step(asc);
  };

const loops: Record<string, Loop> = {
  'new listeners'(world, again) {
    const step = (): void => {
      const asc = world.createAsc();
      asc.on('gameplay.event', () => again(step));
      asc.sendGameplayEvent('Event');
    };
    step();
  },
  'the attribute hooks of new ASCs'(world, again) {
    const set = defineAttributes({ heat: { base: 0, afterChange: () => again(step) } });
    const step = (): void => world.createAsc({ attributes: [set] }).setBaseAttribute('heat', 1);
    step();
  },
  'a ring of 40 listeners'(world, again) {
    const ring = crowd(world, 40);
    ring.forEach((asc, at) =>
      asc.on('gameplay.event', () => {
        let next = at;
        again(() => ring[++next % ring.length]!.sendGameplayEvent('Event'));
      }),
    );
    ring[0]!.sendGameplayEvent('Event');
  },
  'the subscribers of new ASCs'(world, again) {
    const step = (): void => {
      const asc = world.createAsc();
      asc.subscribe(() => again(step));
      asc.addTag('Tag');
    };
    step();
  },
  'the subscribers of a crowd'(world, again) {
    const all = crowd(world, 100);
    for (const asc of all) asc.subscribe(() => again(() => asc.addTag('Tag')));
    all[0]!.subscribe(() => all.forEach((asc) => asc.addTag('Tag')));
    all[0]!.addTag('Tag');
  },
  canActivate: hookLoop('canActivate', (asc) => asc.pressInput(1)),
  onAvatarSet: hookLoop('onAvatarSet', (asc) => asc.initAbilityActorInfo({ avatar: {} })),
  onInputPressed: hookLoop('onInputPressed', (asc) => asc.pressInput(1)),
  onCommit: hookLoop('onCommit', (asc) => asc.getAbilityInstances()[0]!.commit()),
};

test.each(Object.keys(loops))('a branching loop through %s is cut off with one error', (name) => {
  const errors: string[] = [];
  const world = createWorld({ onError: (error) => errors.push(String(error)) });
  let turns = 0;
  loops[name]!(world, (step) => void (++turns < 20_000 && [step(), step()]));
  expect(turns).toBeLessThan(20_000);
  expect(errors).toEqual([expect.stringContaining('A cascade never settled')]);
  const asc = world.createAsc();
  expect(asc.tryActivateAbility(asc.giveAbility(defineAbility({ id: 'after', canActivate: () => true }))).ok).toBe(
    true,
  );
});

test('a crowd whose subscribers each settle after a few changes is no loop', () => {
  const world = createWorld();
  const all = crowd(world, 2000);
  for (const asc of all) asc.subscribe(() => asc.getTagCount('Tag') < 12 && asc.addTag('Tag'));
  const first = world.createAsc();
  first.on('gameplay.event', () => all.forEach((asc) => asc.addTag('Tag')));
  first.sendGameplayEvent('Event');
  expect(new Set(all.map((asc) => asc.getTagCount('Tag')))).toEqual(new Set([12]));
});
