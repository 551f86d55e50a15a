import type { VNode } from 'preact';
import type { AimView, BodyView, Point, StageView } from '../../protocol/stage.js';

/** A body with no radius is still drawn this large, in pixels. */
const SMALLEST = 4;
const MAX_NAMED = 30;
/** About the size of a name's letter, in pixels. */
const LETTER = { width: 5.6, height: 11 };
const TEAM_COLOURS = 5;

export interface Projection {
  readonly scale: number;
  toPixels(point: Point): Point;
}

const circle = ({ x, y }: Point, r: number): { cx: number; cy: number; r: number } => ({ cx: x, cy: y, r });
const segment = (from: Point, to: Point): string => `M${from.x} ${from.y}L${to.x} ${to.y}`;
const along = ({ x, y }: Point, angle: number, length: number): Point => ({
  x: x + Math.cos(angle) * length,
  y: y + Math.sin(angle) * length,
});
const angleOf = (from: Point, to: Point): number => Math.atan2(to.y - from.y, to.x - from.x);

function Aim({ aim, projection: { scale, toPixels } }: { aim: AimView; projection: Projection }): VNode {
  const [from, place] = [toPixels(aim.from), toPixels(aim.place)];
  const reach = Math.hypot(place.x - from.x, place.y - from.y);
  const half = (Math.min(aim.angle ?? 0, 359.9) * Math.PI) / 360;
  const [start, end] = [-half, half].map((turn) => along(from, angleOf(from, place) + turn, reach)) as [Point, Point];
  const arc = `${segment(from, start)}A${reach} ${reach} 0 ${Number(half > Math.PI / 2)} 1 ${end.x} ${end.y}Z`;
  return (
    <g class={aim.valid ? 'aim' : 'aim invalid'}>
      <title>{`${aim.ability}: ${aim.valid ? aim.targets.join(', ') || 'no target' : 'not valid'}`}</title>
      <path d={aim.angle === undefined ? segment(from, place) : arc} />
      {aim.angle === undefined && <circle {...circle(place, Math.max(SMALLEST, (aim.radius ?? 0) * scale))} />}
    </g>
  );
}

interface BodyProps {
  readonly body: BodyView;
  readonly projection: Projection;
  readonly classes: string;
}

function Body({ body, projection: { scale, toPixels }, classes }: BodyProps): VNode {
  const { asc, team, health, aim } = body;
  const at = toPixels(body.at);
  const r = Math.max(SMALLEST, body.radius * scale);
  const facing = aim && (aim.x !== body.at.x || aim.y !== body.at.y) ? angleOf(body.at, aim) : undefined;
  const bar = { x: at.x - 12, y: at.y - r - 7 };
  const place = [body.at.x, body.at.y].map((value) => Number(value.toFixed(2))).join(', ');
  return (
    <g class={`body ${classes}`} data-asc={asc}>
      <title>{`${asc}${team === undefined ? '' : `, team ${team}`}, at ${place}`}</title>
      <circle class="halo" {...circle(at, r + 3)} />
      <circle class="disc" {...circle(at, r)} />
      {facing !== undefined && <path class="facing" d={segment(at, along(at, facing, r + 5))} />}
      {health !== undefined && <rect class="track" {...bar} width={24} height={3} />}
      {health !== undefined && (
        <rect class="health" {...bar} width={24 * Math.min(1, Math.max(0, health))} height={3} />
      )}
    </g>
  );
}

/** The names under the bodies, the selected one first. One that would overprint another is left out. */
function labelsOf(
  bodies: readonly BodyView[],
  { scale, toPixels }: Projection,
  selected: string | undefined,
): (Point & { asc: string })[] {
  const labels: (Point & { asc: string })[] = [];
  const first = bodies.filter(({ asc }) => asc === selected);
  for (const { asc, at, radius } of new Set([...first, ...bodies.slice(0, MAX_NAMED)])) {
    const { x, y: middle } = toPixels(at);
    const y = middle + Math.max(SMALLEST, radius * scale) + 13;
    const overprints = labels.some(
      (other) =>
        Math.abs(other.y - y) < LETTER.height &&
        Math.abs(other.x - x) < ((other.asc.length + asc.length) * LETTER.width) / 2,
    );
    if (!overprints) labels.push({ asc, x, y });
  }
  return labels;
}

/** The class of each team, in the order in which they were first seen. It gives a colour and a kind of outline. */
export const teamClass = (teams: readonly string[], team: string | undefined): string =>
  team === undefined ? '' : `team-${teams.indexOf(team) % TEAM_COLOURS}`;

interface Props {
  readonly view: StageView;
  readonly projection: Projection;
  readonly teams: readonly string[];
  readonly selected: string | undefined;
}

export function StageDrawing({ view, projection, teams, selected }: Props): VNode {
  const { bodies, aims, auras, projectiles, rewinds } = view;
  const { scale, toPixels } = projection;
  const places = new Map(bodies.map(({ asc, at }) => [asc, toPixels(at)]));
  const targeted = new Set(aims.flatMap(({ targets }) => targets));
  const crosshair = bodies.find(({ asc }) => asc === selected)?.aim;
  const cross = crosshair && toPixels(crosshair);
  return (
    <>
      {auras.map(({ ability, team, at, radius, holds }, index) => (
        <g key={index} class={`aura ${teamClass(teams, team)}`}>
          <title>{holds ? `${ability}: ${holds.join(', ') || 'nobody'}` : ability}</title>
          <circle {...circle(toPixels(at), radius * scale)} />
          <path d={holds?.map((id) => segment(toPixels(at), places.get(id) ?? toPixels(at))).join('')} />
        </g>
      ))}
      {aims.map((aim, index) => (
        <Aim key={index} aim={aim} projection={projection} />
      ))}
      {rewinds.map(({ asc, judged, stood, radius }) => {
        const [at, r] = [toPixels(judged), Math.max(SMALLEST, radius * scale)];
        return (
          <g key={asc} class="rewind">
            <title>{`The server judged ${asc} to stand here. The line ends where it really stood.`}</title>
            <circle {...circle(at, r)} />
            <path d={segment(at, toPixels(stood))} />
          </g>
        );
      })}
      {bodies.map((body) => (
        <Body
          key={body.asc}
          body={body}
          projection={projection}
          classes={`${teamClass(teams, body.team)}${body.asc === selected ? ' selected' : ''}${targeted.has(body.asc) ? ' targeted' : ''}`}
        />
      ))}
      {labelsOf(bodies, projection, selected).map(({ asc, x, y }) => (
        <text key={asc} x={x} y={y}>
          {asc}
        </text>
      ))}
      {projectiles.map(({ id, name, team, at, heading, radius, target }) => {
        const tip = toPixels(at);
        return (
          <g key={id} class={`projectile ${teamClass(teams, team)}`}>
            <title>{name}</title>
            {places.has(target!) && <path class="homing" d={segment(tip, places.get(target!)!)} />}
            <path d={segment(tip, { x: tip.x - heading.x * 14, y: tip.y - heading.y * 14 })} />
            <circle {...circle(tip, Math.max(2, radius * scale))} />
          </g>
        );
      })}
      {cross && <path class="crosshair" d={`M${cross.x - 5} ${cross.y}h10m-5 -5v10`} />}
    </>
  );
}
