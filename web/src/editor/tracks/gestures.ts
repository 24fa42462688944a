/** What the pointer does on the tracks. */

import type { CSSProperties, PointerEvent } from "react";

import type { JsonObject } from "../../api/json";
import { clamp } from "../../ui/clamp";
import { drag, dragToEdit, pointIn } from "../../ui/drag";
import { newGesture } from "../model/undo";
import type { Cursor } from "./cursor";
import { extentOf, type Item, type Layout, type Phase, type Selection, type Span } from "./layout";
import { moveParts, resizeItem, resizePhase, snapDelta, type Edge } from "./operations";
import type { TrackEditor } from "./TrackEditor";

type Press = PointerEvent<HTMLElement>;

interface TrackView {
  /** The width of a frame, in pixels. */
  cell: number;
  snaps: boolean;
  /** The ruler keeps its scale during a drag, though the skill's length may change. */
  setDragging: (dragging: boolean) => void;
  setMarquee: (style: CSSProperties | undefined) => void;
}

const SNAP_PIXELS = 6;

const adds = (event: Press) => event.shiftKey || event.ctrlKey || event.metaKey;

export function gesturesOf(editor: TrackEditor, cursor: Cursor, view: TrackView) {
  const [{ draft }, { cell, snaps, setDragging, setMarquee }] = [editor, view];

  /** A press is about the bars on the screen. Waiting commands may renumber their parts, and the
   * phases of an incomplete layout may be those of an earlier version. */
  function accepts(event: Press, pointer = ""): boolean {
    const { isComplete, phases } = editor.layout;
    event.stopPropagation();
    const isInDoubt = !isComplete && phases.some((phase) => phase.pointer === pointer);
    return event.button === 0 && !draft.isWaiting && !isInDoubt;
  }

  /** Each step starts again from the skill as it was, so that nothing adds up or gets stuck. */
  function dragFrames(
    event: Press,
    moving: Selection,
    edges: number[],
    change: (layout: Layout, delta: number) => JsonObject,
    onClick?: () => void,
  ) {
    const gesture = newGesture();
    let [{ layout }, last] = [editor, 0];
    setDragging(true);
    dragToEdit(event, {
      move({ clientX, altKey }) {
        layout = layout.isComplete ? layout : editor.layoutOf(layout.skill);
        if (!layout.isComplete) return;
        const reach = snaps === altKey ? 0 : SNAP_PIXELS / cell;
        const delta = snapDelta(layout, moving, edges, (clientX - event.clientX) / cell, reach);
        if (delta !== last) draft.edit(change(layout, delta), gesture);
        last = delta;
      },
      cancel: () => draft.edit(layout.skill, gesture),
      end(moved) {
        setDragging(false);
        if (!moved) onClick?.();
      },
    });
  }

  const frameAt = (lane: Element, event: { clientX: number; clientY: number }) =>
    clamp(Math.floor(pointIn(lane, event).x / cell) + 1, 1, editor.layout.total);

  return {
    frameAt,
    choose: (pointer: string) => draft.isWaiting || editor.select([pointer]),

    grab(event: Press, { pointer, ...span }: Omit<Span, "name">) {
      if (!accepts(event, pointer)) return;
      const { layout, selection } = editor;
      const had = selection.has(pointer);
      const moving = had || adds(event) ? new Set([...selection, pointer]) : new Set([pointer]);
      const { from, to } = extentOf(layout, moving) ?? span;
      function click() {
        const at = cursor.frame.current;
        if (!adds(event)) editor.select([pointer]);
        else if (had) editor.select([...selection].filter((other) => other !== pointer));
        if (!adds(event) && (at < span.from || at > span.to)) cursor.moveTo(span.from);
      }
      editor.select(moving);
      dragFrames(event, moving, [from - 1, to], (start, by) => moveParts(start, moving, by), click);
    },

    grabItemEdge(event: Press, { index }: Item, span: Span, edge: Edge) {
      if (!accepts(event)) return;
      editor.select([span.pointer]);
      dragFrames(
        event,
        editor.selection,
        [edge === "from" ? span.from - 1 : span.to],
        (start, by) => resizeItem(start, start.items[index]!, edge, by),
      );
    },

    grabPhaseEnd(event: Press, { pointer }: Phase) {
      const phaseIn = ({ phases }: Layout) => phases.find((phase) => phase.pointer === pointer)!;
      if (accepts(event, pointer))
        dragFrames(event, new Set(), [], (start, by) => resizePhase(start, phaseIn(start), by));
    },

    scrub(event: Press) {
      const lane = event.currentTarget;
      event.stopPropagation();
      cursor.moveTo(frameAt(lane, event));
      drag(event, (moved) => cursor.moveTo(frameAt(lane, moved)));
    },

    /** From an empty place, a drag selects every part that its rectangle touches. */
    marquee(event: Press) {
      if (!accepts(event)) return;
      const bars = [...event.currentTarget.querySelectorAll<HTMLElement>("[data-part]")];
      const [kept, { clientX: x, clientY: y }] = [adds(event) ? [...editor.selection] : [], event];
      editor.select(kept);
      dragToEdit(event, {
        move({ clientX, clientY }) {
          const box = new DOMRect(x, y, clientX - x, clientY - y);
          const touched = bars.filter((bar) => {
            const { left, right, top, bottom } = bar.getBoundingClientRect();
            return left < box.right && right > box.left && top < box.bottom && bottom > box.top;
          });
          const { left, top, width, height } = box;
          setMarquee({ left, top, width: Math.abs(width), height: Math.abs(height) });
          editor.select([...kept, ...touched.map((bar) => bar.dataset.part!)]);
        },
        end: () => setMarquee(undefined),
      });
    },
  };
}

export type Gestures = ReturnType<typeof gesturesOf>;
