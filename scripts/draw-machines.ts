// Writes docs/machines.md from the machines that the library runs. Usage: npx tsx scripts/draw-machines.ts
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { toMermaid } from 'xstate-abilities/inspect';
import { abilityLifecycle } from '../src/machines/ability-lifecycle.js';
import { ascLifecycle } from '../src/machines/asc-lifecycle.js';
import { taskLifecycle } from '../src/machines/task-lifecycle.js';
import { waitTargetDataMachine } from '../src/machines/wait-target-data-machine.js';

const pictures = [
  {
    title: 'An ASC',
    machine: ascLifecycle.chart,
    text: `Each ASC is the root of its own XState system, and the parent of its ability instances. Nothing activates in
\`noAvatar\`. Every event that does not move it is a command, such as \`{ type: 'pressInput', inputId }\`.`,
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
];

export const machinesFile = fileURLToPath(new URL('../docs/machines.md', import.meta.url));

export function drawMachines(): string {
  const sections = pictures.map(
    ({ title, machine, text }) => `## ${title}\n\n${text}\n\n\`\`\`mermaid\n${toMermaid(machine)}\`\`\`\n`,
  );
  const head = `# The library's statecharts

These pictures are drawn from the machines in \`src/machines\` by [\`toMermaid\`](inspector.md#diagrams). A label reads
\`event [guard] / actions\`. To redraw this page, run \`npx tsx scripts/draw-machines.ts\`; a test fails if it is out of date.
`;
  return [head, ...sections].join('\n');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(machinesFile, drawMachines());
