import { expect, test } from 'vitest';
import { createWorld, defineAttributes, defineEffect, parseDefinitions } from 'xstate-abilities';
import { attributesAtLevel, parseAttributeTable, parseCurveTable, parseTagList } from 'xstate-abilities/unreal';

test("a tag list closes a world's tags, and its redirects serve old definitions", () => {
  const tags = parseTagList(`[/Script/GameplayTags.GameplayTagsSettings]
+GameplayTagRedirects=(OldTagName="Dizzy",NewTagName="State.Dazed")
+GameplayTagRedirects=(OldTagName="State.Dazed",NewTagName="State.Stun")
+GameplayTagList=(Tag="State.Stun",DevComment="")`);
  const asc = createWorld({ tags }).createAsc();
  asc.applyEffect(defineEffect({ id: 'old', duration: 1, grantedTags: ['Dizzy'] }));
  expect([asc.getTags().names, asc.hasTag('State.Dazed'), asc.getEffects({ grantedTags: ['State'] }).length]).toEqual([
    ['State.Stun'],
    true,
    1,
  ]);
  expect(() => asc.addTag('State.Stum')).toThrow('Did you mean "State.Stun"?');
});

test('an attribute table gives clamped attributes, and a curve gives a magnitude in code and in JSON', () => {
  const table = parseAttributeTable('---,BaseValue,MinValue,MaxValue\nVitals.Health,80,0,100', { limits: true });
  const asc = createWorld().createAsc({ attributes: [defineAttributes(table)] });
  const curve = parseCurveTable('---,1,5\nHeal,5,25').Heal!;
  const heal = { id: 'heal', modifiers: [{ attribute: 'Health', op: 'add', magnitude: { curve } }] } as const;
  asc.applyEffect(defineEffect(heal), { level: 3 });
  expect(asc.getAttribute('Health')).toBe(95);
  asc.applyEffect(parseDefinitions({ effects: [heal] }).effects.heal!, { level: 3 });
  expect(asc.getAttribute('Health')).toBe(100);
});

test('a curve table gives starting values for a level', () => {
  const curves = parseCurveTable('---,1,11\nHero.Vitals.Health,100,200\nOgre.Vitals.Health,300,900');
  const attributes = [defineAttributes(attributesAtLevel(curves, 6, { prefix: 'Ogre' }))];
  expect(createWorld().createAsc({ attributes }).getAttributes()).toEqual({ Health: 600 });
});
