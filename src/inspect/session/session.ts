import type { Asc } from '../../api/asc-types.js';
import type { Control, Frame, Query, Request } from '../protocol/frame.js';
import { ascView } from './asc-view.js';
import type { Attachment } from './attachment.js';
import { ChartViews, findSelected } from './chart-view.js';
import { runCommand, runStageControl, type Host } from './host.js';
import { logView } from './history/log-view.js';
import type { Pause } from './pause.js';
import type { Probe } from './history/probe.js';
import { Recordings } from './recording/recordings.js';
import { timelineView } from './history/timeline-view.js';
import { treeView } from './tree-view.js';

/** One viewer's link to a world: it carries out the viewer's controls and answers its queries. */
export class Session {
  private readonly charts = new ChartViews();
  private readonly live: Probe;
  private readonly pause: Pause | undefined;
  private readonly recordings: Recordings;

  constructor(
    { probe, pause, recorder }: Attachment,
    private readonly host?: Host,
  ) {
    this.live = probe;
    this.pause = pause;
    this.recordings = new Recordings(recorder, probe.limit);
  }

  answer({ query, controls }: Request): Frame {
    let problem: string | undefined;
    for (const control of controls) {
      try {
        this.control(control);
      } catch (error) {
        problem = error instanceof Error ? error.message : String(error);
      }
    }
    return {
      ...this.views(this.recordings.shown ?? this.live, query),
      ...this.recordings.view(),
      controls: this.pause !== undefined,
      paused: this.pause?.holder !== undefined,
      host: this.host?.(),
      problem,
    };
  }

  /** A viewer that goes away does not leave the game paused. */
  close(): void {
    if (this.pause?.holder === this) this.pause.resume();
    this.recordings.close();
  }

  private asc(id: string): Asc {
    const asc = this.live.world.api.getAsc(id);
    if (!asc) throw new Error(`There is no ASC "${id}".`);
    return asc;
  }

  private control(control: Control): void {
    const { pause } = this;
    if (!pause) throw new Error('This inspector is read-only. Pass { controls: true } to change the world from it.');
    switch (control.type) {
      case 'activate': {
        const result = this.asc(control.asc).tryActivateAbility(control.spec);
        if (!result.ok) throw new Error(`Refused: ${result.message ?? result.reason}`);
        return;
      }
      case 'cancel':
        return this.asc(control.asc).cancelAbility(control.spec);
      case 'confirmInput':
      case 'cancelInput':
        return this.asc(control.asc)[control.type]();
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

  private views(
    probe: Probe,
    query: Query,
  ): Pick<Frame, 'now' | 'role' | 'ascs' | 'selection' | 'tree' | 'chart' | 'asc' | 'stage' | 'timeline' | 'log'> {
    const { world, history } = probe;
    const search = query.search.toLowerCase();
    const matches = (name: string): boolean => !search || name.toLowerCase().includes(search);
    const ascs = [...world.ascs.values()].filter(({ id }) => matches(id));
    const connections = probe.connections.list();
    const connection = connections.find(({ id }) => id === query.selection.connection);
    const asc = world.ascs.get(query.selection.asc ?? '') ?? ascs.find(({ control }) => control === 'local') ?? ascs[0];
    const { spec, actor } = asc ? findSelected(asc, query.selection) : {};
    return {
      now: world.api.now,
      role: world.role,
      ascs: world.ascs.size,
      selection: { asc: asc?.id, spec: spec?.handle, actor: actor?.sessionId, connection: connection?.id },
      tree: treeView(
        ascs,
        asc,
        connections.filter(({ name }) => matches(name)),
        query.tree,
      ),
      chart: connection ? this.charts.ofConnection(connection, query) : asc && this.charts.view(asc, probe, query),
      asc: asc && ascView(asc),
      stage: query.stage ? probe.stage.view() : undefined,
      timeline: query.timeline && timelineView(probe, query.timeline, ascs, asc, matches),
      log: query.log && logView(history, query.log, asc?.id),
    };
  }
}
