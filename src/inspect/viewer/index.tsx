import { render } from 'preact';
import type { Source, Theme } from '../frame.js';
import { App } from './app.js';
import { chartStyles } from './chart-styles.js';
import { panelStyles } from './panels/panel-styles.js';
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
  sheet.replaceSync(styles + chartStyles + panelStyles);
  shadow.adoptedStyleSheets = [sheet];
  render(<App source={source} {...options} />, shadow);
  return () => render(null, shadow);
}
