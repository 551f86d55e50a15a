import assert from 'node:assert/strict';
import { describeEffect, type World } from 'xstate-abilities';

/** Checks that tags, attributes, actors and timers agree with what holds them. */
export function checkInvariants(world: World): void {
  const stats = world.stats();
  let [instances, tasks] = [0, 0];
  for (const asc of world.getAscs()) {
    for (const tag of asc.getTags().names) {
      const held = asc.explainTag(tag).reduce((sum, { count }) => sum + count, 0);
      assert.equal(asc.getTagCount(tag), held, `the count of ${tag} on ${asc.id}, against its holders`);
    }
    for (const name of Object.keys(asc.getAttributes())) {
      const { current, unclamped, clamp } = asc.explainAttribute(name);
      assert.equal(current, clamp?.value ?? unclamped, `${name} on ${asc.id}, against its formula`);
    }
    for (const { handle, effect } of asc.getEffects())
      assert.notEqual(describeEffect(asc, handle)!.absorb?.left, 0, `the spent shield ${effect.id} on ${asc.id}`);
    const children = Object.values(asc.actor.getSnapshot().children);
    const running = children.filter((child) => child.getSnapshot().value !== 'inactive');
    assert.equal(running.length, asc.getAbilityInstances().length, `the running charts of ${asc.id}`);
    instances += children.length;
    tasks += children.reduce((sum, child) => sum + Object.keys(child.getSnapshot().children).length, 0);
  }
  assert.deepEqual([instances, tasks], [stats.instances, stats.tasks], 'actors, against the stats');
  if (stats.activeAbilities + stats.effects === 0) assert.equal(stats.timers, 0, 'timers with no owner');
}
