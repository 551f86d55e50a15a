// Random play in which a few places of the game's code go wrong in each operation, and nothing may be left half applied.
import assert from 'node:assert/strict';
import {
  createWorld,
  launchProjectile,
  restoreWorld,
  type Ability,
  type Asc,
  type EffectDefinition,
  type World,
} from 'xstate-abilities';
import { connect, createMemoryLink, serve } from 'xstate-abilities/net';
import { createFaultySpatial, defineFaultyGame } from './faulty-game.js';
import { checkInvariants } from './invariants.js';
import { INJECTED, Injector } from './places.js';

/** Whether an error is an injected throw, which XState or a restore may have wrapped, or the refusal of an injected number. */
function isInjected(error: Error, gaveBadNumber: boolean): boolean {
  if (error instanceof assert.AssertionError) return false;
  return error.message.includes(INJECTED) || (gaveBadNumber && /NaN|Infinity/.test(error.message));
}

const holdings = (asc: Asc) => ({
  attributes: asc.getAttributes(),
  tags: asc.getTags().names.map((tag) => [tag, asc.getTagCount(tag)]),
  blocks: asc.getBlockedAbilityTags(),
  effects: asc.getEffects().map(({ handle, stacks, level, endsAt }) => ({ handle, stacks, level, endsAt })),
  specs: asc.getAbilities().map(({ handle }) => handle),
});

/** What the faulty game's definitions must add up to, worked out from the effects and abilities that are there. */
function checkHoldings(asc: Asc): void {
  const [ward] = asc.getEffects({ effect: 'ward' }).filter(({ inhibited }) => !inhibited);
  const running = asc.getAbilityInstances().filter(({ spec }) => spec.ability.id !== 'aim');
  const blocks = new Set(running.map(({ spec }) => `Blocked.By.${spec.ability.id}`));
  if (ward) blocks.add('Blocked.ByWard');
  assert.deepEqual(new Set(asc.getBlockedAbilityTags()), blocks, 'blocks, against their holders');
  assert.equal(asc.getTagCount('State.Casting'), running.length, 'owned tags, against the running abilities');
  assert.equal(asc.getTagCount('State.Warded'), ward ? 1 : 0, 'granted tags, against the effects');
  assert.equal(asc.getAttribute('left'), asc.getAttribute('right'), 'the two halves of an effect');
  assert.equal(asc.getAttribute('left') - asc.getBaseAttribute('left'), 5 * (ward?.stacks ?? 0), 'held modifiers');
  assert.ok(Object.values(asc.getAttributes()).every(Number.isFinite), 'finite attributes');
}

/** `plant` runs after a call has thrown, as a fault of the library's would, to show that the checks can fail. */
export function createInjection(seed: number, plant?: (asc: Asc) => void) {
  const dice = createWorld({ seed });
  const below = (limit: number) => Math.floor(dice.random() * limit);
  const pick = <T>(items: readonly T[]) => items[below(items.length)]!;
  const faults = new Injector(below);
  const errors: unknown[] = [];
  let [operations, payments, cues] = [0, 0, 0];

  function commit(ability: Ability): boolean {
    const { asc, spec } = ability;
    const purse = () => ({
      mana: asc.getAttribute('mana'),
      cooling: asc.hasTag(`Cooldown.${spec.ability.id}`),
      charges: faults.calmly(() => asc.getCharges(spec.handle).count),
      payments,
    });
    const before = purse();
    const paid = ability.commit();
    const whole = { mana: before.mana - 10, cooling: true, charges: before.charges - 1, payments: before.payments + 1 };
    assert.deepEqual(purse(), paid ? whole : before, `a commit that returned ${paid}`);
    return paid;
  }

  const game = defineFaultyGame(faults, commit, () => payments++);
  const { strike, ward, burn, response } = game.effects;
  const optionsFor = (self: () => World) => ({
    definitions: game.definitions,
    spatial: createFaultySpatial(faults, self),
    onError: (error: unknown) => (errors.push(error), faults.at('world.onError')),
    onWarning: faults.hook('world.onWarning'),
    inspect: faults.hook('world.inspect'),
  });
  const options = optionsFor(() => world);
  let world: World = createWorld(options);

  function watch(): void {
    world.onCue('GameplayCue', ({ event }) => {
      cues += event === 'active' ? 1 : event === 'removed' ? -1 : 0;
      faults.at('watcher.cue');
    });
    for (const asc of world.getAscs()) {
      for (const type of ['ability.activated', 'ability.ended', 'effect.applied', 'effect.removed'] as const)
        asc.on(type, faults.hook('watcher.listener'));
      for (const type of ['ability.committed', 'tag.changed', 'attribute.changed'] as const)
        asc.on(type, faults.hook('watcher.listener'));
      asc.subscribe(faults.hook('watcher.subscriber'));
      asc.actor.on('tag.changed', faults.hook('watcher.actorListener'));
      asc.actor.subscribe(faults.hook('watcher.actorSubscriber'));
    }
  }

  function startOver(): void {
    attempt(() => world.destroy());
    assert.deepEqual(new Set(Object.values(world.stats())), new Set([0]), 'what a destroyed world holds');
    assert.equal(cues, 0, 'cues that began and never ended');
    faults.calmly(populate);
  }

  function populate(): void {
    world = createWorld(options);
    for (const id of ['hero', 'dummy']) {
      const tagResponses = [{ tag: 'State.Angry', effect: response }];
      const asc = world.createAsc({ id, attributes: [game.attributes], tagResponses });
      for (const ability of [...game.abilities, game.aim]) asc.giveAbility(ability, { inputId: ability.id });
    }
    watch();
  }

  /** Runs a call, and returns whether it threw. */
  function attempt(call: () => unknown): boolean {
    try {
      call();
      return false;
    } catch (error) {
      errors.push(error);
      return true;
    }
  }

  /** Checks that a call which throws has changed nothing. What `onError` throws comes after the call's work. */
  function atomically(asc: Asc, what: string, call: () => unknown): void {
    const before = holdings(asc);
    if (!attempt(call) || (errors.at(-1) as Error).message === `${INJECTED} world.onError`) return;
    faults.calmly(() => plant?.(asc));
    // A task's listener that threw at a change has cancelled its cast, which taking the change back cannot undo.
    if (errors.some((error) => (error as Error).message === `${INJECTED} taskListener.on`)) {
      const { attributes, effects } = holdings(asc);
      return assert.deepEqual([attributes, effects], [before.attributes, before.effects], `${what} that threw`);
    }
    assert.deepEqual(holdings(asc), before, `${what} that threw`);
  }

  function apply(asc: Asc, effect: EffectDefinition): void {
    const [left, stacks] = [asc.getBaseAttribute('left'), asc.getEffects({ effect })[0]?.stacks ?? 0];
    atomically(asc, 'an application', () => {
      const { ok, handle } = asc.applyEffect(effect, { source: asc });
      if (!ok) return;
      // An execution that fails is left out, and the modifiers before it stand.
      if (effect === strike) assert.ok([1, 3].includes(asc.getBaseAttribute('left') - left), 'a whole strike');
      else assert.equal(asc.getEffect(handle)?.stacks, Math.min(stacks + 1, effect === ward ? 2 : 3), 'a new stack');
    });
  }

  function saveAndRestore(): void {
    const saved = JSON.stringify(world.save());
    const before = faults.count;
    attempt(() => {
      const copy = restoreWorld(JSON.parse(saved), { ...options, avatars: () => ({}) });
      if (faults.count === before) assert.equal(JSON.stringify(copy.save()), saved, 'a restored world');
      faults.calmly(() => check(copy));
      copy.destroy();
    });
  }

  /** Only a server validates an aim. */
  function aimOverNetwork(): void {
    const host: World = createWorld(optionsFor(() => host));
    const guest: World = createWorld({ ...optionsFor(() => guest), role: 'client' });
    const link = createMemoryLink();
    const run = () => [host, guest, host, guest].forEach((side) => (link.tick(10), attempt(() => side.tick(10))));
    faults.calmly(() => {
      const hero = host.createAsc({ id: 'hero', attributes: [game.attributes] });
      hero.giveAbility(game.aim);
      serve(host).accept(link.server, { controls: [hero.id] });
      connect(guest, link.client);
      run();
    });
    attempt(() => guest.getAsc('hero')!.tryActivateAbility(game.aim));
    attempt(() => guest.getAsc('hero')!.confirmInput());
    run();
    faults.calmly(() => {
      check(host);
      [host, guest].forEach((side) => side.destroy());
    });
  }

  function check(checked: World): void {
    checkInvariants(checked);
    checked.getAscs().forEach(checkHoldings);
  }

  const someAbility = () => pick([...game.abilities, game.aim]);
  const someEffect = (asc: Asc) => pick(asc.getEffects())?.handle ?? 0;
  const toggle = (asc: Asc, tag: string) => (asc.hasTag(tag) ? asc.removeTag(tag) : asc.addTag(tag));
  const moves: [weight: number, move: (asc: Asc) => unknown][] = [
    [12, () => world.tick(pick([0, 16, 50, 130, 250]))],
    [8, (asc) => asc.tryActivateAbility(someAbility(), { onEnded: faults.hook('activation.onEnded') })],
    [2, (asc) => asc.sendGameplayEvent(`Event.${someAbility().id}`)],
    [3, (asc) => [someAbility().id].forEach((id) => (asc.pressInput(id), asc.pressInput(id), asc.releaseInput(id)))],
    [2, (asc) => (asc.tryActivateAbility(game.aim), asc.getTargetPreviews(), below(2) && asc.confirmInput())],
    [1, (asc) => asc.getAbilityInstances().forEach((each) => each.confirmTaskByInstanceName('fidget'))],
    [1, (asc) => asc.getAbilityInstances().forEach((each) => each.cancelTaskByInstanceName('fidget'))],
    [
      1,
      (asc) =>
        asc
          .getAbilityInstances()
          .forEach((each) => launchProjectile(each, game.dart, { from: { x: 5, y: 0 }, to: asc })),
    ],
    [1, (asc) => asc.cancelAbilities()],
    [6, (asc) => apply(asc, pick([strike, ward, ward, burn]))],
    [1, (asc) => atomically(asc, 'an update', () => asc.updateEffect(someEffect(asc), { level: 2, remaining: 300 }))],
    [1, (asc) => atomically(asc, 'a removal', () => asc.removeEffect(someEffect(asc), { stacks: 1 }))],
    [1, (asc) => atomically(asc, 'a write', () => asc.setBaseAttribute('rage', below(40)))],
    [2, (asc) => atomically(asc, 'a tag', () => toggle(asc, pick(['State.Silenced', 'State.Angry'])))],
    [1, (asc) => asc.initAbilityActorInfo({ avatar: {} })],
    [1, (asc) => asc.giveAbilityAndActivateOnce(pick(game.abilities))],
    [1, (asc) => atomically(asc, 'a set', () => asc.clearAbilitySet(asc.giveAbilitySet(game.kit)))],
    [2, () => pick([saveAndRestore, saveAndRestore, aimOverNetwork])()],
  ];
  const deck = moves.flatMap(([weight, move]) => Array<typeof move>(weight).fill(move));

  function operate(): void {
    const { badNumbers } = faults;
    // With few faults a cast gets far, and with many one failure meets another.
    faults.arm(pick([4, 20, 60, 200]));
    const asc = pick(world.getAscs());
    if (below(300) === 0) startOver();
    else attempt(() => pick(deck)(asc));
    faults.calmly(() => check(world));
    for (const error of errors.splice(0)) if (!isInjected(error as Error, faults.badNumbers > badNumbers)) throw error;
  }

  populate();
  return function play(count: number) {
    for (let done = 0; done < count; done++, operations++) {
      try {
        operate();
      } catch (cause) {
        const rerun = `npm run soak -- --seed ${seed}`;
        throw new Error(`Operation ${operations} with injected faults failed. To repeat it: ${rerun}`, { cause });
      }
    }
    return { faults: faults.count, missed: faults.missed() };
  };
}
