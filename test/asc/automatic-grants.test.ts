import { expect, test } from 'vitest';
import { defineAbility } from 'xstate-abilities';
import { lasting } from '../effects/arena.js';
import { arena } from './arena.js';

test('an effect that resumes grants again the ability that it took away, and not the one that it left', () => {
  const { asc } = arena();
  const [lost, kept] = ['lost', 'kept'].map((id) => defineAbility({ id }));
  const ids = () => asc.getAbilities().map(({ ability }) => ability.id);
  asc.applyEffect(
    lasting({
      ongoingRequirements: { ignore: ['Silenced'] },
      grantedAbilities: [{ ability: lost! }, { ability: kept!, removal: 'keep' }],
    }),
  );
  asc.addTag('Silenced');
  expect(ids()).toEqual(['kept']);
  asc.removeTag('Silenced');
  expect(ids()).toEqual(['kept', 'lost']);
});

test('a hook that takes the new avatar away again keeps it from the later abilities', () => {
  const { asc, log, give } = arena();
  give({ id: 'first', onAvatarSet: () => asc.initAbilityActorInfo({ avatar: null }) });
  give({ id: 'second', onAvatarSet: () => log.push('second') });
  asc.initAbilityActorInfo({ avatar: 'wolf' });
  expect([log, asc.avatar]).toEqual([[], null]);
});

test('an ability that an earlier hook has cleared is not told of the new avatar', () => {
  const { asc, log, give } = arena();
  give({ id: 'first', onAvatarSet: () => asc.clearAbility(second) });
  const second = give({ id: 'second', onAvatarSet: () => log.push('second') });
  give({ id: 'third', onAvatarSet: () => log.push('third') });
  asc.initAbilityActorInfo({ avatar: 'wolf' });
  expect(log).toEqual(['third']);
});

test('a tag response that feeds its own tag is cut off with one error, and an instant opposing effect is refused', () => {
  const { world, errors } = arena();
  const effect = lasting({ id: 'echo', grantedTags: ['Calm'] });
  const asc = world.createAsc({ tagResponses: [{ tag: 'Angry', opposingTag: 'Calm', effect }] });
  asc.addTag('Angry');
  expect(errors).toEqual([expect.stringContaining('the tag response "echo" keeps changing the count of "Angry".')]);
  const opposingEffect = lasting({ id: 'blip', duration: undefined });
  expect(() =>
    world.createAsc({ tagResponses: [{ tag: 'Angry', opposingTag: 'Calm', effect, opposingEffect }] }),
  ).toThrow('the tag response "blip" must be a lasting effect.');
});
