// The first release had these without options, so a game may pass them where they get an index or an event.
import { expect, test } from 'vitest';
import { createWorld, defineAbility, record, replay } from 'xstate-abilities';

const [jab, kick, bite] = ['jab', 'kick', 'bite'].map((id) => defineAbility({ id }));

test('pressInput, pressInputTag and record work as callbacks', () => {
  const definitions = [jab!, kick!, bite!];
  const world = createWorld({ definitions });
  const hero = world.createAsc({ id: 'hero' });
  hero.giveAbility(jab!, { inputId: 'q' });
  hero.giveAbility(kick!, { dynamicTags: ['Input.Kick'] });
  const [recorder] = [world].map(record as (each: typeof world) => ReturnType<typeof record>);
  ['q'].forEach(hero.pressInput as (id: string) => void, hero);
  ['Input.Kick'].forEach(hero.pressInputTag as (tag: string) => void, hero);
  world.tick(10);
  expect([hero.isActive(jab!), hero.isActive(kick!)]).toEqual([true, true]);
  const played = replay(recorder!.stop(), { definitions });
  played.seek(10);
  expect([played.divergence, played.world.getAsc('hero')!.isActive(kick!)]).toEqual([undefined, true]);

  hero.giveAbility(bite!, { inputId: 'e' });
  const button = new EventTarget();
  button.addEventListener('click', hero.pressInput.bind(hero, 'e') as () => void);
  button.dispatchEvent(new Event('click'));
  expect(hero.isActive(bite!)).toBe(true);
});

test('a misspelt option is still an error', () => {
  expect(() =>
    createWorld()
      .createAsc()
      .pressInput('q', { bufer: 300 } as never),
  ).toThrow('Did you mean "buffer"');
});
