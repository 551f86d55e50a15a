import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';

const TAB_STOP = ':is(button, input, summary, [tabindex]):not(:disabled, [hidden], [tabindex="-1"])';

const stopsIn = (holder: Element): HTMLElement[] =>
  [...holder.querySelectorAll<HTMLElement>(TAB_STOP)].filter((stop) => stop.checkVisibility());

/**
 * Keeps the focus in the viewer when what has it goes away or is switched off, and gives it back to the page at a click
 * outside, which a game's canvas may not do.
 */
export function useFocus(root: RefObject<HTMLElement | null>): void {
  /** What has the focus, and its place among the tab stops of each element around it. */
  const held = useRef<{ target: HTMLElement; places: [Element, number][] }>(undefined);
  const active = (): Element | null => (root.current!.getRootNode() as ShadowRoot).activeElement;

  useEffect(() => {
    const viewer = root.current!;
    function note(event: Event): void {
      const target = event.target as HTMLElement;
      const places: [Element, number][] = [];
      for (let holder = target.parentElement; holder; holder = holder.parentElement)
        places.push([holder, stopsIn(holder).indexOf(target)]);
      held.current = { target, places };
    }
    function letGo(event: Event): void {
      if (!event.composedPath().includes(viewer)) (active() as HTMLElement | null)?.blur();
    }
    viewer.addEventListener('focusin', note);
    viewer.ownerDocument.addEventListener('pointerdown', letGo, true);
    return () => viewer.ownerDocument.removeEventListener('pointerdown', letGo, true);
  }, []);

  useLayoutEffect(() => {
    if (!held.current) return;
    const { target, places } = held.current;
    const isGone = !target.isConnected || target.matches(':disabled');
    if (!isGone && active() === target) return;
    held.current = undefined;
    const { activeElement, body } = target.ownerDocument;
    if (!isGone || (activeElement !== body && active() !== target)) return;
    for (const [holder, place] of places) {
      const stops = holder.isConnected ? stopsIn(holder) : [];
      // A replay's slider is what its viewer wants next, and a second Enter does no harm there.
      const slider = holder.matches('.toolbar') && stops.find((stop) => stop.matches('[type=range]'));
      if (stops.length > 0) return (slider || stops[Math.max(0, Math.min(place, stops.length - 1))]!).focus();
    }
  });
}
