import { useSyncExternalStore } from 'react';

function everyFrame(changed: () => void): () => void {
  let request = requestAnimationFrame(function frame() {
    changed();
    request = requestAnimationFrame(frame);
  });
  return () => cancelAnimationFrame(request);
}

/**
 * For what changes with time alone, which an ASC's actor does not announce. It reads the value in every frame, and renders
 * again only when that differs.
 */
export const usePolled = <Value extends string | number | boolean>(read: () => Value): Value =>
  useSyncExternalStore(everyFrame, read);
