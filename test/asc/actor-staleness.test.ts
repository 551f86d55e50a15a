// In random play, an ASC's snapshot must always say what its queries say.
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { createWorld, defineAbility, defineAbilitySet, defineAttributes, defineEffect } from 'xstate-abilities';
import { restoreWorld, type Asc, type AscSnapshot, type World } from 'xstate-abilities';
import { abilities, definitions, inputs, serverEffects, vitals } from '../net/simulation/game.js';
import { simulate } from '../net/simulation/simulate.js';

/** The context, worked out from the queries. An effect's source may be destroyed, which only the snapshot names. */
function fromQueries(asc: Asc) {
  return {
    ...(asc.team !== undefined && { team: asc.team }),
    attributes: asc.getAttributes(),
    tags: Object.fromEntries(asc.getTags().names.map((tag) => [tag, asc.getTagCount(tag, { exact: true })])),
    abilities: asc
      .getAbilities()
      .map(({ ability, sourceObject: _object, inputPressed: _pressed, ...spec }) => ({ ...spec, ability: ability.id })),
    effects: asc.getEffects().map(({ effect, source, remaining: _remaining, ...info }, at) => ({
      ...info,
      effect: effect.id,
      source: source?.id ?? asc.actor.getSnapshot().context.effects[at]?.source,
    })),
  };
}

type Style = 'subscribed' | 'read in mid-call' | 'read between calls';

/** Returns a check to run between calls. It takes on the ASCs that have come since the last. */
function createAudit(style: Style) {
  const published = new Map<Asc, AscSnapshot>();
  const tally = { faults: [] as unknown[], comparisons: 0 };
  const compare = (asc: Asc, { context }: AscSnapshot, when: string) => {
    const wanted = fromQueries(asc);
    tally.comparisons++;
    if (!isDeepStrictEqual(context, wanted) && tally.faults.length === 0) tally.faults.push({ when, context, wanted });
  };
  function follow(asc: Asc) {
    published.set(asc, asc.actor.getSnapshot());
    if (style === 'read between calls') return;
    if (style === 'read in mid-call') asc.actor.on('*', ({ type }) => compare(asc, asc.actor.getSnapshot(), type));
    asc.actor.subscribe((snapshot) => {
      const last = published.get(asc)!;
      const same = (part: 'context' | 'value' | 'children') => last[part] === snapshot[part];
      if (same('context') && same('value') && same('children')) tally.faults.push('a snapshot with no change');
      published.set(asc, snapshot);
    });
  }
  function check(world: World) {
    for (const asc of world.getAscs()) {
      if (!published.has(asc)) follow(asc);
      compare(asc, style === 'read between calls' ? asc.actor.getSnapshot() : published.get(asc)!, 'settled');
    }
  }
  return { tally, check };
}

const styles: Style[] = ['subscribed', 'read in mid-call', 'read between calls'];
const boon = defineAbility({ id: 'boon', instancing: 'perExecution', activationOwnedTags: ['State.Favoured'] });
const favour = defineEffect({
  id: 'favour',
  duration: 900,
  stacking: { by: 'target', limit: 3, expiration: 'removeOne' },
  ongoingRequirements: { ignore: ['Mark.Loose'] },
  grantedAbilities: [{ ability: boon }],
});
const kit = defineAbilitySet({
  id: 'kit',
  attributes: [defineAttributes({ ammo: 6 })],
  abilities: [{ ability: boon }],
});

function playAlone(seed: number, check: (world: World) => void) {
  const dice = createWorld({ seed });
  const below = (limit: number) => Math.floor(dice.random() * limit);
  const pick = <T>(items: readonly T[]) => items[below(items.length)]!;
  const options = { definitions: [...definitions, ...serverEffects, boon, favour, kit], onWarning() {} };
  let world = createWorld({ seed, ...options });
  const anyAbility = () => pick([...abilities, boon, boon]);
  const anyEffect = (asc: Asc) => pick(asc.getEffects())?.handle ?? 0;
  const kits: number[] = [];
  const moves: ((asc: Asc) => unknown)[] = [
    () => world.tick(below(400)),
    () => world.tick(below(50)),
    (asc) => asc.pressInput(pick(inputs)),
    (asc) => asc.releaseInput(pick(inputs)),
    (asc) => asc.confirmInput(),
    (asc) => asc.tryActivateAbility(anyAbility()),
    (asc) => asc.cancelAbility(anyAbility()),
    (asc) => asc.giveAbility(anyAbility()),
    (asc) => asc.giveAbilityAndActivateOnce(boon),
    (asc) => asc[pick(['clearAbility', 'setRemoveAbilityOnEnd'] as const)](anyAbility()),
    (asc) => asc.updateAbility(anyAbility(), pick([{ level: 1 + below(3) }, { dynamicTags: [`Slot.S${below(3)}`] }])),
    (asc) => asc.adjustCooldown(anyAbility(), below(600) - 300),
    (asc) => kits.push(asc.giveAbilitySet(kit)),
    (asc) => asc.clearAbilitySet(kits.pop() ?? 0),
    (asc) => asc.applyEffect(pick(serverEffects), { source: pick(world.getAscs()) }),
    (asc) => asc.applyEffect(favour, { source: pick(world.getAscs()), level: 1 + below(2) }),
    (asc) => asc.updateEffect(anyEffect(asc), { level: 1 + below(3) }),
    (asc) => asc.removeEffect(anyEffect(asc), { stacks: 1 }),
    (asc) => asc[pick(['addTag', 'removeTag', 'removeTag'] as const)]('Mark.Loose'),
    (asc) => asc.setBaseAttribute('mana', below(100)),
    (asc) => below(10) === 0 && asc.destroy(),
    () => below(5) === 0 && (world = restoreWorld(world.save(), options)),
  ];
  for (let step = 0; step < 800; step++) {
    const id = pick(['hero', 'foe']);
    if (!world.getAsc(id)) {
      const asc = world.createAsc({ id, attributes: [vitals] });
      for (const ability of abilities) asc.giveAbility(ability, { inputId: ability.id });
    } else pick(moves)(world.getAsc(id)!);
    check(world);
  }
}

test.each(styles)('a snapshot that is %s equals the queries, through restores too', (style) => {
  const { tally, check } = createAudit(style);
  playAlone(styles.indexOf(style) + 1, check);
  expect(tally.faults).toEqual([]);
  expect(tally.comparisons).toBeGreaterThan(1000);
});

test.each(styles)("a client's snapshot that is %s equals the queries, over failing links", (style) => {
  const { tally, check } = createAudit(style);
  const { faults } = simulate(styles.indexOf(style) + 1, (client) => {
    const tick = client.tick.bind(client);
    client.tick = (ms) => (check(client), tick(ms), check(client));
  });
  expect(faults).toEqual([]);
  expect(tally.faults).toEqual([]);
  expect(tally.comparisons).toBeGreaterThan(1000);
});
