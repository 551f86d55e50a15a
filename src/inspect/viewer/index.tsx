import { render } from 'preact';
import type { Source, Theme } from '../protocol/frame.js';
import { App } from './app.js';
import { chartStyles } from './chart-styles.js';
import { layoutStyles } from './layout.js';
import { ascStyles } from './panels/asc-styles.js';
import { historyStyles } from './panels/history-styles.js';
import { hostStyles } from './panels/host-styles.js';
import { treeStyles } from './panels/tree-styles.js';
import { recordingStyles } from './recording/recording-styles.js';
import { stageStyles } from './stage/stage-styles.js';
import { styles } from './styles.js';

/** Draws the viewer in a shadow root of `host`, and returns what stops it. */
export function showViewer(
  host: HTMLElement,
  source: Source,
  options: { theme: Theme; select?: string | undefined },
): () => void {
  const shadow = host.attachShadow({ mode: 'open' });
  // A constructed sheet needs no exception in the page's content security policy.
  const sheet = new (host.ownerDocument.defaultView ?? window).CSSStyleSheet();
  sheet.replaceSync(
    [
      styles,
      layoutStyles,
      chartStyles,
      treeStyles,
      ascStyles,
      hostStyles,
      historyStyles,
      recordingStyles,
      stageStyles,
    ].join(''),
  );
  shadow.adoptedStyleSheets = [sheet];
  render(<App source={source} {...options} />, shadow);
  return () => render(null, shadow);
}
