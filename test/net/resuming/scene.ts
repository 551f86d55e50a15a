import type { AnyDefinition } from 'xstate-abilities';
import type { AcceptOptions } from 'xstate-abilities/net';
import { createStage } from '../stage.js';
import { vitals } from '../duo.js';

/** A hero and an orc, and the hero's client, which can be dropped and brought back. One way takes 50 ms. */
export function createScene(
  definitions: AnyDefinition[],
  accept: AcceptOptions = { grace: 2000 },
  options: Parameters<typeof createStage>[1] = {},
) {
  const warnings: string[] = [];
  const stage = createStage([vitals, ...definitions], { onWarning: (text) => warnings.push(text), ...options });
  const hero = stage.world.createAsc({ id: 'hero', attributes: [vitals] });
  const orc = stage.world.createAsc({ id: 'orc', attributes: [vitals] });
  const join = (world?: typeof stage.world) => stage.join(['hero'], { accept, world, connect: { onClose() {} } });
  const scene = {
    ...stage,
    hero,
    orc,
    warnings,
    player: join(),
    get mine() {
      return scene.player.asc('hero');
    },
    drop(ms = 100) {
      scene.player.link.disconnect();
      stage.run(ms);
    },
    /** Connects again, with the same world or a new one, and plays until the state has come. */
    rejoin(how: 'same' | 'new' = 'same', ms = 200) {
      scene.player = join(how === 'same' ? scene.player.world : undefined);
      stage.run(ms);
    },
  };
  for (const each of definitions)
    if ('kind' in each && each.kind === 'ability') hero.giveAbility(each as never, { inputId: each.id });
  stage.run(500);
  return scene;
}
