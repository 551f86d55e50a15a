import { recipe as aimDownSights } from './aim-down-sights.js';
import { recipe as beam } from './beam.js';
import { recipe as block } from './block.js';
import { recipe as combo } from './combo.js';
import { recipe as dash } from './dash.js';
import { recipe as death } from './death.js';
import { recipe as lowHealth } from './low-health.js';
import { recipe as sprint } from './sprint.js';
import type { Recipe } from './stage.js';
import { recipe as turnBased } from './turn-based.js';
import { recipe as weapon } from './weapon.js';

export type { Move, Recipe } from './stage.js';

/** Every recipe, in a form that a test can drive without knowing it. */
export const recipes: readonly Recipe[] = [
  sprint,
  combo,
  beam,
  dash,
  weapon,
  aimDownSights,
  block,
  lowHealth,
  death,
  turnBased,
];
