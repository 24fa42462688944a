import type { PointerEvent as ReactPointerEvent } from "react";

/** Follows a pressed pointer until it is let go, also beyond its element. */
export function drag(
  press: ReactPointerEvent<HTMLElement>,
  onMove: (event: PointerEvent) => void,
  onEnd?: () => void,
): void {
  const ended = new AbortController();
  const options = { signal: ended.signal };
  const end = () => {
    ended.abort();
    onEnd?.();
  };
  press.currentTarget.setPointerCapture(press.pointerId);
  addEventListener("pointermove", onMove, options);
  addEventListener("pointerup", end, options);
  addEventListener("pointercancel", end, options);
}

/** A press that moves less than this many pixels is a click. */
export const CLICK_SLACK = 3;

interface EditingDrag {
  move: (event: PointerEvent) => void;
  /** After Escape, which is to put back what the drag changed. */
  cancel?: () => void;
  /** `moved` is false for a plain click. */
  end?: (moved: boolean) => void;
}

/** A drag that changes something: an unsteady click does not start it, and Escape takes it back. */
export function dragToEdit(
  press: ReactPointerEvent<HTMLElement>,
  { move, cancel, end }: EditingDrag,
): void {
  const over = new AbortController();
  let moved = false;
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    over.abort();
    cancel?.();
  };
  addEventListener("keydown", onKey, { signal: over.signal, capture: true });
  drag(
    press,
    (event) => {
      moved ||=
        Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= CLICK_SLACK;
      if (moved && !over.signal.aborted) move(event);
    },
    () => {
      over.abort();
      end?.(moved);
    },
  );
}

/** Where a pointer is, from the top left of an element. */
export function pointIn(element: Element, event: { clientX: number; clientY: number }) {
  const { left, top } = element.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}
