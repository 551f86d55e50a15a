// `explore` gives its steps as lines of code, and whoever writes data files may not read code.

const inputs: Readonly<Record<string, string>> = {
  pressInput: 'press its button',
  releaseInput: 'release its button',
  confirmInput: 'confirm the aim',
  cancelInput: 'cancel the aim',
};

/** One step of a failure in the sandbox, in words. A step of another kind stays as it is. */
export function stepInWords(step: string): string {
  const lucky = /^for \(.*?\) world\.random\(\); (.*)$/s.exec(step)?.[1];
  if (lucky !== undefined) return `${stepInWords(lucky)} (with other rolls)`;
  const [, side, call, comment] = /^net\.on(Client|Server)\(\(world\) => (.*)\);( \/\/ .*)?$/s.exec(step) ?? [];
  if (side) return `${stepInWords(`${call};${comment ?? ''}`)} (${side.toLowerCase()})`;
  const receiver = /^net\.deliverTo(\w+)\(\);$/.exec(step)?.[1];
  if (receiver) return `let a message reach the ${receiver.toLowerCase()}`;
  const rested = /^net\.settle\((.*)\);$/.exec(step)?.[1];
  if (rested !== undefined) return `let all messages arrive${rested && ` and wait ${rested} ms`}`;
  const ms = /^(?:world|net)\.tick\((.*)\);$/.exec(step)?.[1];
  if (ms !== undefined) return `wait ${ms} ms`;
  const [, asc, method = '', rest = ''] = /^world\.getAsc\("(\w+)"\)\?\.(\w+)\((.*)$/s.exec(step) ?? [];
  const ability = /\); \/\/ (.*)$/s.exec(rest)?.[1];
  const [firstText] = /"(?:[^"\\]|\\.)*"/.exec(rest.replace('{"type":', '')) ?? [];
  if (method === 'tryActivateAbility') return `activate "${ability}" on ${asc}`;
  if (method === 'cancelAbility') return `cancel "${ability}" on ${asc}`;
  if (method === 'sendGameplayEvent') return `send ${asc} the gameplay event ${firstText}`;
  if (method === 'getAbilityInstances') return `send its chart the event ${firstText}`;
  return inputs[method] ?? step;
}
