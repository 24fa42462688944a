import type { KeyboardEvent, PointerEvent } from "react";
import type { Item } from "../playback/Lane";
import { clamp } from "../ui/clamp";
import { CLICK_SLACK, drag, pointIn } from "../ui/drag";
import { itemAt, neighbour, place } from "./picking";
import type { TimelineView } from "./TimelineView";
import { GUTTER } from "./Viewport";

type Select = (item: Item | null) => void;
type Press = PointerEvent<HTMLElement>;

const LINE_PIXELS = 16;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function tickUnder(
  view: TimelineView,
  element: Element,
  event: { clientX: number; clientY: number },
) {
  const tick = Math.floor(view.viewport.tickAt(pointIn(element, event).x));
  return clamp(tick, 0, view.playhead.lastTick);
}

export function itemUnder(view: TimelineView, event: Press) {
  const { x, y } = pointIn(event.currentTarget, event);
  if (x < GUTTER) return undefined;
  return itemAt(view.layout.current, view.viewport, x, y + view.scrollTop);
}

export function scrub(view: TimelineView, press: Press): void {
  const ruler = press.currentTarget.parentElement!;
  const { viewport, playhead } = view;
  const seek = (event: { clientX: number; clientY: number }) => {
    const tick = tickUnder(view, ruler, event);
    // Past an edge the view slides along, instead of turning the page under the pointer.
    if (!viewport.shows(tick))
      viewport.moveTo(tick < viewport.start ? tick : tick + 1 - viewport.span);
    playhead.seek(tick);
  };
  playhead.pause();
  seek(press);
  drag(press, seek);
}

/** A click selects an item, a drag selects time, and a drag with Shift or the wheel pans. */
export function pressLanes(view: TimelineView, press: Press, select: Select): void {
  const scroller = press.currentTarget;
  const { x } = pointIn(scroller, press);
  if (x < GUTTER || x > scroller.clientWidth || press.button === 2) return;
  if (press.shiftKey || press.button === 1) {
    return drag(press, (event) => {
      view.viewport.pan(-event.movementX);
      scroller.scrollTop -= event.movementY;
    });
  }

  const clicked = itemUnder(view, press)?.item ?? null;
  const anchor = tickUnder(view, scroller, press);
  let range: Item | undefined;
  const extend = (event: globalThis.PointerEvent) => {
    if (!range && Math.abs(event.clientX - press.clientX) < CLICK_SLACK) return;
    const tick = tickUnder(view, scroller, event);
    const [from, to] = [Math.min(anchor, tick), Math.max(anchor, tick) + 1];
    view.select((range = { kind: "range", label: "", actor: null, from, to, events: [] }));
  };
  drag(press, extend, () =>
    select(
      range
        ? { ...range, events: view.recording.eventsBetween(range.from, range.to - 1) }
        : clicked,
    ),
  );
}

export function turnWheel(view: TimelineView, event: WheelEvent): void {
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
  const { viewport } = view;
  if (event.ctrlKey || event.metaKey) {
    const { x } = pointIn(event.currentTarget as Element, event);
    viewport.zoom(Math.exp(-event.deltaY * unit * 0.003), viewport.tickAt(Math.max(x, GUTTER)));
  } else if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
    viewport.pan((event.deltaX || event.deltaY) * unit);
  } else return;
  event.preventDefault();
}

export function pressArrow(view: TimelineView, event: KeyboardEvent, select: Select): void {
  const way = ARROWS[event.key];
  if (!way || event.altKey) return;
  event.preventDefault();
  const layout = view.layout.current;
  const item = neighbour(layout, place(layout, view.selection), view.playhead.tick, way);
  if (item) select(item);
}
