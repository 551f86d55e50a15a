// Writes docs/machines.md from the machines that the library runs. Usage: npx tsx scripts/draw-machines.ts
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { toMermaid } from 'xstate-abilities/inspect';
import { abilityLifecycle } from '../src/machines/ability-lifecycle.js';
import { activationLifecycle } from '../src/machines/activation-lifecycle.js';
import { ascLifecycle } from '../src/machines/asc-lifecycle.js';
import { connectionLifecycle } from '../src/machines/connection-lifecycle.js';
import { specLifecycle } from '../src/machines/spec-lifecycle.js';
import { taskLifecycle } from '../src/machines/task-lifecycle.js';
import { clientTwinLifecycle, serverTwinLifecycle } from '../src/machines/twin-lifecycles.js';
import { waitTargetDataMachine } from '../src/machines/wait-target-data-machine.js';

const pictures = [
  {
    title: 'An ASC',
    machine: ascLifecycle.chart,
    text: `Each ASC is the root of its own XState system, and the parent of its ability instances. Nothing activates in
\`noAvatar\`. A command, such as \`{ type: 'pressInput', inputId }\`, runs one of the six actions in the note. A destroyed
ASC takes none, and stays in \`destroying\` until its last spec has gone. Its actor shows both inner states as \`destroyed\`.`,
  },
  {
    title: 'A spec',
    machine: specLifecycle.chart,
    text: `One grant of an ability. While the ASC walks its list of specs, a grant waits in \`pending\` and a removal in
\`removalQueued\`. A spec in \`lastRun\` is removed when its activations have ended, unless the effect that granted it applies
again first (\`keep\`). It stays in \`leaving\` while an activation is in mid-step.`,
  },
  {
    title: 'An activation',
    machine: activationLifecycle.chart,
    text: `One cast. It takes its tags and blocks in \`starting\`, and is \`queued\` until its body's turn comes. An end that is asked
for during the start or a step only marks it, so the code that is running finishes first. Then its chart's exit actions run
(\`exiting\`), then \`onEnd\` (\`closing\`), and its tasks, tags and effects go (\`releasing\`). A save comes back by \`restore\`, or
by \`restoreEnded\` for a cast that was over but still referred to.`,
  },
  {
    title: 'An ability instance',
    machine: abilityLifecycle,
    text: `An ability's own chart is nested inside \`active\`, so an end or a cancel is an ordinary transition: exit actions run,
tasks stop and timers clear. Reaching a top-level final state ends the ability.`,
  },
  {
    title: 'A task',
    machine: taskLifecycle,
    text: `Tasks from \`defineTask\` are lean actors that do not run on the interpreter. Model-based tests hold them to this chart.`,
  },
  {
    title: '`waitTargetData`',
    machine: waitTargetDataMachine,
    text: `This task is a full machine. The side that aims is in \`aiming\`; a server waits for its client in \`awaitingClient\`.`,
  },
  {
    title: 'A connection',
    machine: connectionLifecycle.chart,
    text: `The server and the client each run this chart. A connection is \`syncing\` from the handshake until the first whole state
has been sent, or read. Its \`status\` is \`connected\` in both \`syncing\` and \`live\`.`,
  },
  {
    title: "The server's twin",
    machine: serverTwinLifecycle.chart,
    text: `An activation that runs on both sides has a twin on each, which holds what that side knows of the other. The client's copy
usually ends first, so the server allows a second's grace in \`left\`. When \`disconnected\`, an ability that waits for its client
is cancelled. When \`alone\`, it is cancelled only if the client may cancel it and no timer could end the wait.`,
  },
  {
    title: "The client's twin",
    machine: clientTwinLifecycle.chart,
    text: `It is \`predicted\` until the server answers; one that the server started is \`confirmed\` at once. It is \`orphaned\` when the
server rejects it or ends its own copy, or the connection closes. It then ends, and sends nothing more.`,
  },
];

export const machinesFile = fileURLToPath(new URL('../docs/machines.md', import.meta.url));

export function drawMachines(): string {
  const sections = pictures.map(
    ({ title, machine, text }) => `## ${title}\n\n${text}\n\n\`\`\`mermaid\n${toMermaid(machine)}\`\`\`\n`,
  );
  const head = `# The library's statecharts

These pictures are drawn from the machines in \`src/machines\` by [\`toMermaid\`](inspector.md#diagrams). A label reads
\`event [guard] / actions\`. To redraw this page, run \`npx tsx scripts/draw-machines.ts\`; a test fails if it is out of date.

The charts of an ASC, a spec, an activation, a connection and the twins are the only record of those states. They run from
tables that XState derives from them, and [the inspector](inspector.md#lifecycles) shows them live. An event that is written
inside a state with no action is ignored there. One that a state does not list is reported as a fault of the library.
`;
  return [head, ...sections].join('\n');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(machinesFile, drawMachines());
