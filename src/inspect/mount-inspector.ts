import type { World } from '../api/world-types.js';
import { fail, oneOf, shape, show, text } from '../validation/checks.js';
import { worldStateOf } from '../world/create-world.js';
import type { InspectorOptions } from './inspector-options.js';
import { attachTo, inspectorFields } from './session/attachment.js';
import { Session } from './session/session.js';

/** The options of `mountInspector`. */
export interface MountInspectorOptions extends InspectorOptions {
  /** Default `auto`, which follows the system. */
  readonly theme?: 'auto' | 'light' | 'dark';
  /** The id of the ASC to select at first. Default: the oldest that this side controls. */
  readonly select?: string;
}

/** An inspector in a page. */
export interface MountedInspector {
  /** Resolves when the viewer's code has loaded, and rejects if it cannot be. */
  readonly ready: Promise<void>;
  /** Whether it has paused the game. A game holds its own movement and input by this. */
  readonly paused: boolean;
  /** Removes it from the page and from the world, which goes on if it was paused. Safe to call twice. */
  close(): void;
}

const optionsShape = shape<MountInspectorOptions>({
  ...inspectorFields,
  theme: oneOf('auto', 'light', 'dark'),
  select: text,
});

/**
 * Shows a world in an element, which the inspector fills. It lives in a shadow root, so no style crosses either way.
 * Several worlds, such as a client and its server, get a switch between them and one pause.
 *
 * @example
 * const inspector = mountInspector(world, document.querySelector('#dock')!);
 */
export function mountInspector(
  world: World | readonly World[],
  element: Element,
  options: MountInspectorOptions = {},
): MountedInspector {
  const owner = 'mountInspector';
  const worlds = [...new Set([world].flat())].map((each) => worldStateOf(each, owner));
  if (worlds.length === 0) fail(owner, 'the list of worlds is empty.');
  const { theme = 'auto', select, ...shared } = optionsShape(options, owner, '');
  if (!element?.ownerDocument) fail(owner, `the element must be an element of the page, not ${show(element)}.`);
  const host = element.appendChild(element.ownerDocument.createElement('xstate-abilities-inspector'));
  const attachment = attachTo(worlds, { controls: true, ...shared });
  const session = new Session(attachment);
  let closed = false;
  let unmount: (() => void) | undefined;
  const ready = import('./viewer/index.js').then(({ showViewer }) => {
    if (!closed) unmount = showViewer(host, async (request) => session.answer(request), { theme, select });
  });
  return {
    ready,
    get paused() {
      return attachment.pause?.holder !== undefined;
    },
    close() {
      if (closed) return;
      closed = true;
      unmount?.();
      host.remove();
      session.close();
      attachment.close();
    },
  };
}
