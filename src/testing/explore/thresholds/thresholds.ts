// These probes have each rare happening, such as a death, come in each stage of each ability.
import { moverOf } from '../../moves.js';
import type { Course, Stage } from '../alone.js';
import { inTurns, runOut } from '../interruptions.js';
import { play, runningStages, timed } from '../landings.js';
import { learnRecipes, type Recipe, type Recipes } from './recipes.js';
import type { Session } from '../session.js';
import { durationOf } from '../waits.js';

/** How many recipes for one happening are tried, until one leaves room for the ability. */
const RECIPES_TRIED = 8;

/** Starts an ability so that it has just come to a stage when a recipe takes effect. Returns whether that could be done. */
function meet(session: Session, { mover }: Course, stage: Stage, { path, delay }: Recipe): boolean {
  const cast = stage.path.slice(stage.path.findIndex((move) => moverOf(move) === mover));
  const end = durationOf(path) + delay;
  const start = end - durationOf(cast) - Math.min(delay, 1);
  const steps = timed(path, Math.max(0, -start)).slice(0, -1);
  const own = timed(cast, Math.max(0, start)).slice(0, -1);
  const script = [...steps.slice(0, -1), ...own, ...steps.slice(-1), { at: end + Math.max(0, -start) }];
  script.sort((a, b) => a.at - b.at);
  const trial = session.replay([]);
  const isMet = play(session, trial, script);
  if (isMet) runOut(session, trial);
  trial.close();
  return isMet;
}

/** Learns recipes with up to half of the budget, and spends the rest on having them take effect during each ability. */
export function searchThresholds(
  session: Session,
  courses: readonly Course[],
  known: ReadonlySet<string>,
  budget: number,
): void {
  const end = session.moves + budget;
  const recipes: Recipes = new Map();
  inTurns(session, [learnRecipes(session, courses, known, recipes)], budget / 2);
  // A tag often comes with an effect, or with an attribute's running out, and so has the same recipes.
  const happenings = new Map<string, Recipe[]>();
  for (const all of recipes.values()) {
    // Three steps are left: a wait, the ability's start, and another wait.
    const fitting = all.filter(({ path }) => path.length + 3 <= session.maxDepth);
    const shortest = fitting.sort((a, b) => a.path.length - b.path.length).slice(0, RECIPES_TRIED);
    happenings.set(JSON.stringify(shortest), shortest);
  }
  function* probes(course: Course): Generator<void> {
    for (const stage of runningStages(course))
      for (const ways of happenings.values()) yield void ways.some((recipe) => meet(session, course, stage, recipe));
  }
  inTurns(session, courses.map(probes), end - session.moves);
}
