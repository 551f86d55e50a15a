import type { AscState } from '../../asc/state/asc-state.js';
import { toMillis } from '../../kernel/timer.js';
import { messageOf } from '../../validation/checks.js';
import { isServed } from '../../world/serving/served-side.js';
import type { WorldState } from '../../world/world-state.js';
import type { Control, Frame, Query, Request, WorldViews } from '../protocol/frame.js';
import { runAscControl } from './asc/asc-controls.js';
import { ascView } from './asc/asc-view.js';
import type { Attachment } from './attachment.js';
import { ChartViews, findSelected } from './chart-view.js';
import { logView } from './history/log-view.js';
import type { Probe } from './history/probe.js';
import { timelineView } from './history/timeline-view.js';
import { runCommand, runStageControl, type Host } from './host.js';
import { Recordings } from './recording/recordings.js';
import { treeView } from './tree-view.js';

/** Each world's role, with a number if another has the same. */
function namesOf(worlds: readonly WorldState[]): string[] {
  const roles = worlds.map(({ role, side }) => (isServed(side) ? 'server' : role));
  return roles.map((role, at) => {
    const nth = roles.slice(0, at + 1).filter((other) => other === role).length;
    return roles.indexOf(role) === roles.lastIndexOf(role) ? role : `${role} ${nth}`;
  });
}

/** One viewer's link to a match: it carries out the viewer's controls and answers its queries. */
export class Session {
  private readonly charts = new ChartViews();
  private readonly recordings: Recordings;
  /** The ASC that was shown last. It stays when it is destroyed, so that no other takes its place. */
  private shown: AscState | undefined = undefined;

  constructor(
    private readonly attachment: Attachment,
    private readonly host?: Host,
  ) {
    this.recordings = new Recordings(attachment.recorder, attachment.probes[0].limit);
  }

  answer({ query, controls }: Request): Frame {
    const { probes, pause } = this.attachment;
    const live = probes[query.world ?? 0] ?? probes[0];
    let problem: string | undefined;
    for (const control of controls) {
      try {
        this.control(control, live.world);
      } catch (error) {
        problem = messageOf(error);
      }
    }
    return {
      ...this.views(this.recordings.shown ?? live, query),
      ...this.recordings.view(),
      worlds: namesOf(probes.map(({ world }) => world)),
      controls: pause !== undefined,
      paused: pause?.holder !== undefined,
      host: this.host?.(),
      problem,
    };
  }

  /** A viewer that goes away does not leave the game paused. */
  close(): void {
    const { pause } = this.attachment;
    if (pause?.holder === this) pause.resume();
    this.recordings.close();
  }

  private control(control: Control, world: WorldState): void {
    const { pause } = this.attachment;
    if (!pause) throw new Error('This inspector is read-only. Pass { controls: true } to change the world from it.');
    switch (control.type) {
      case 'activate':
      case 'cancel':
      case 'confirmInput':
      case 'cancelInput':
        return runAscControl(world, control);
      case 'pause':
      case 'step':
      case 'resume':
        return pause[control.type](this);
      case 'command':
        return runCommand(this.host, control.card, control.label, control.value);
      case 'move':
      case 'aim':
        return runStageControl(this.host, control);
      default:
        return this.recordings.control(control);
    }
  }

  /** With no id, it is the one that was shown last, and at first the oldest that this side controls. */
  private select(world: WorldState, id = this.shown?.id): { id: string | undefined; asc: AscState | undefined } {
    const { shown } = this;
    const all = id === undefined ? [...world.ascs.values()] : [];
    const destroyed = shown?.id === id && shown?.world === world ? shown : undefined;
    const asc =
      id === undefined ? (all.find(({ control }) => control === 'local') ?? all[0]) : (world.find(id) ?? destroyed);
    this.shown = asc ?? shown;
    return { id: asc?.id ?? id, asc };
  }

  private views(probe: Probe, query: Query): WorldViews {
    const { world, history, stage } = probe;
    const search = query.search.trim().toLowerCase();
    const matches = (name: string): boolean => !search || name.toLowerCase().includes(search);
    const ascs = [...world.ascs.values()].filter(({ id }) => matches(id));
    const connections = probe.connections.list();
    const connection = connections.find(({ id }) => id === query.selection.connection);
    const { id, asc } = this.select(world, query.selection.asc);
    const { spec, actor } = asc ? findSelected(asc, query.selection) : {};
    const selection = { asc: id, spec: spec?.handle, actor: actor?.sessionId, connection: connection?.id };
    const listed = asc?.destroyed && matches(asc.id) ? [asc, ...ascs] : ascs;
    const logged = (query.log?.problemsOnly && this.recordings.problems) || history;
    return {
      now: world.api.now,
      ascs: world.ascs.size,
      destroyed: world.destroyed,
      selection,
      tree: treeView(
        listed,
        connections.filter(({ name }) => matches(name)),
        selection,
        query,
      ),
      chart: connection ? this.charts.ofConnection(connection, query) : asc && this.charts.view(asc, probe, query),
      asc: asc && ascView(asc),
      hasBodies: stage.hasBodies(),
      stage: query.stage ? stage.view(id) : undefined,
      timeline: query.timeline && timelineView(probe, query.timeline, ascs, asc, matches),
      log: query.log && logView(logged, query.log, id),
      logSince: toMillis(logged.since),
    };
  }
}
