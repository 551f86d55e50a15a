/** @jsxImportSource react */
import { useState } from 'react';
import type { Match, Settings } from '../game/match.js';

export function NetworkSettings({ match }: { match: Match }) {
  const [{ latency, rewind }, show] = useState(match.settings);
  function change(changes: Partial<Settings>): void {
    match.configure(changes);
    show({ ...match.settings });
  }
  return (
    <div className="network">
      <label>
        Latency
        <input
          type="range"
          min={0}
          max={300}
          step={10}
          value={latency}
          onChange={({ target }) => change({ latency: target.valueAsNumber })}
        />
      </label>
      <span id="network">{latency} ms each way</span>
      <label title="The server judges your shots by where you saw the bots. Without it, you must aim ahead of them.">
        <input type="checkbox" checked={rewind} onChange={({ target }) => change({ rewind: target.checked })} />
        Rewind
      </label>
    </div>
  );
}
