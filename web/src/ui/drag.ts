import type { PointerEvent as ReactPointerEvent } from "react";

/** Follows a pressed pointer until it is let go, also beyond its element. */
export function drag(
  press: ReactPointerEvent<HTMLElement>,
  onMove: (event: PointerEvent) => void,
  onEnd?: () => void,
): void {
  const element = press.currentTarget;
  const ended = new AbortController();
  const options = { signal: ended.signal };
  const end = () => {
    ended.abort();
    onEnd?.();
  };
  element.setPointerCapture(press.pointerId);
  element.addEventListener("pointermove", onMove, options);
  element.addEventListener("pointerup", end, options);
  element.addEventListener("pointercancel", end, options);
}

/** Where a pointer is, from the top left of an element. */
export function pointIn(element: Element, event: { clientX: number; clientY: number }) {
  const { left, top } = element.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}
