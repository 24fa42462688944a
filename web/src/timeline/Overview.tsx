import type { PointerEvent, Ref } from "react";
import { drag, pointIn } from "../ui/drag";
import { useObserved } from "../ui/observable";
import type { TimelineView } from "./TimelineView";

/** The whole fight, with a window on what is in view that drags like a scroll bar. */
export function Overview({ view, canvas }: { view: TimelineView; canvas: Ref<HTMLCanvasElement> }) {
  const { viewport } = view;
  const share = (ticks: number) => `${Math.min(100, (100 * ticks) / viewport.extent)}%`;
  const left = useObserved(viewport, (v) => share(v.start));
  const width = useObserved(viewport, (v) => share(v.span));

  function press(event: PointerEvent<HTMLElement>) {
    const strip = event.currentTarget;
    const tickAt = (at: { clientX: number; clientY: number }) =>
      (pointIn(strip, at).x / strip.clientWidth) * viewport.extent;
    const pressed = tickAt(event);
    const grip = viewport.shows(pressed) ? pressed - viewport.start : viewport.span / 2;
    viewport.moveTo(pressed - grip);
    drag(event, (moved) => viewport.moveTo(tickAt(moved) - grip));
  }

  return (
    <div className="overview" onPointerDown={press} aria-hidden>
      <canvas ref={canvas} />
      <div style={{ left, width }} />
    </div>
  );
}
