import type { KeyboardEvent, PointerEvent } from "react";
import { selectRange, type Selection } from "../playback/selection";
import { clamp } from "../ui/clamp";
import { CLICK_SLACK, drag, pointIn } from "../ui/drag";
import { itemAt, neighbour, place, rowAt, snap } from "./picking";
import type { TimelineView } from "./TimelineView";
import { GUTTER } from "./Viewport";

export type Select = (selection: Selection | null) => void;
type Press = PointerEvent<HTMLElement>;
type Point = { clientX: number; clientY: number };

const LINE_PIXELS = 16;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function tickUnder(view: TimelineView, element: Element, event: Point) {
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
  const seek = (event: Point) => {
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

/** A click selects an item, a drag measures time, and a drag with Shift or the wheel pans. */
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

  const rowUnder = (event: Point) =>
    rowAt(view.layout.current, pointIn(scroller, event).y + view.scrollTop);
  const firstRow = rowUnder(press);
  // A drag strays from the row that it began on, so it goes on snapping to that row's items.
  const snapped = (event: Point) => {
    const [tick] = [rowUnder(event), firstRow].flatMap(
      (row) => (row && snap(row, view.viewport, pointIn(scroller, event).x)) ?? [],
    );
    return Math.min(tick ?? tickUnder(view, scroller, event), view.playhead.lastTick);
  };
  const item = itemUnder(view, press)?.item;
  const tick = tickUnder(view, scroller, press);
  const clicked = item && { item, tick: clamp(tick, item.from, Math.max(item.from, item.to - 1)) };
  const anchor = snapped(press);
  let end: number | undefined;
  const extend = (event: globalThis.PointerEvent) => {
    if (end === undefined && Math.abs(event.clientX - press.clientX) < CLICK_SLACK) return;
    view.measure([anchor, (end = snapped(event))]);
  };
  drag(press, extend, () => {
    if (end === undefined) return select(clicked ?? null);
    view.measure(undefined);
    select(selectRange(anchor, end));
  });
}

/** The first press starts at the selection or the playhead, and the second ends there. */
export function pressMeasure(view: TimelineView, select: Select): void {
  const { measuring, moment } = view;
  view.measure(measuring ? undefined : [moment, moment]);
  if (measuring) select(selectRange(...measuring));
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
  const { selection, playhead } = view;
  const from = place(layout, selection?.item);
  const next = neighbour(layout, from, selection?.tick ?? playhead.tick, way);
  if (next) select(next);
}
