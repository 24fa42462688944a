/** What the pointer does on the tracks. */

import type { PointerEvent } from "react";

import type { JsonObject } from "../../api/json";
import { clamp } from "../../ui/clamp";
import { drag, dragToEdit } from "../../ui/drag";
import { newGesture } from "../model/undo";
import type { Bench } from "./commands";
import { extentOf, type ItemPart, type PartKey, type PhasePart, type Span } from "./layout";
import {
  moveParts,
  resizeItem,
  resizePhase,
  snapDelta,
  type Edge,
  type Selection,
} from "./operations";

type Press = PointerEvent<HTMLElement>;

export interface Surface {
  /** Pixels for each frame. */
  cell: number;
  snaps: boolean;
  /** The ruler keeps its scale during a drag, though the skill's length may change. */
  setDragging: (dragging: boolean) => void;
  setBand: (band: DOMRect | undefined) => void;
}

const SNAP_PIXELS = 6;

const adds = (event: Press) => event.shiftKey || event.ctrlKey || event.metaKey;

export function frameAt(
  bench: Bench,
  cell: number,
  lane: Element,
  { clientX }: { clientX: number },
): number {
  return clamp(
    Math.floor((clientX - lane.getBoundingClientRect().left) / cell) + 1,
    1,
    bench.layout.total,
  );
}

export function gesturesOf(bench: Bench, { cell, snaps, setDragging, setBand }: Surface) {
  const { draft, layout, selection, select, cursor } = bench;

  /** Each step starts again from the skill as it was, so that nothing adds up or gets stuck. */
  function dragFrames(
    event: Press,
    moving: Selection,
    edges: number[],
    change: (skill: JsonObject, delta: number) => JsonObject,
    onClick?: () => void,
  ) {
    const [skill, gesture] = [draft.value, newGesture()];
    let last = 0;
    event.stopPropagation();
    setDragging(true);
    dragToEdit(event, {
      move({ clientX, altKey }) {
        const reach = snaps === altKey ? 0 : SNAP_PIXELS / cell;
        const delta = snapDelta(layout, moving, edges, (clientX - event.clientX) / cell, reach);
        if (delta !== last) draft.edit(change(skill, delta), gesture);
        last = delta;
      },
      cancel: () => draft.edit(skill, gesture),
      end(moved) {
        setDragging(false);
        if (!moved) onClick?.();
      },
    });
  }

  return {
    grab(event: Press, key: PartKey, span: Span) {
      if (event.button !== 0) return;
      const had = selection.has(key);
      const moving = had ? selection : new Set(adds(event) ? [...selection, key] : [key]);
      const { from, to } = extentOf(layout, moving) ?? span;
      select(moving);
      dragFrames(
        event,
        moving,
        [from - 1, to],
        (skill, delta) => moveParts(skill, layout, moving, delta),
        () => {
          if (adds(event))
            return had && select(new Set([...selection].filter((other) => other !== key)));
          select(new Set([key]));
          const at = cursor.frame.current;
          if (at < span.from || at > span.to) cursor.moveTo(span.from);
        },
      );
    },

    grabItemEdge(event: Press, part: ItemPart, span: Span, edge: Edge) {
      if (event.button !== 0) return;
      const moving = new Set([part.key]);
      select(moving);
      dragFrames(event, moving, [edge === "from" ? span.from - 1 : span.to], (skill, delta) =>
        resizeItem(skill, layout, part, edge, delta),
      );
    },

    grabPhaseEnd(event: Press, phase: PhasePart) {
      if (event.button === 0)
        dragFrames(event, new Set(), [], (skill, delta) =>
          resizePhase(skill, layout, phase, delta),
        );
    },

    scrub(event: Press) {
      const lane = event.currentTarget;
      const move = (pointer: { clientX: number }) =>
        cursor.moveTo(frameAt(bench, cell, lane, pointer));
      move(event);
      drag(event, move);
    },

    /** From an empty place, a drag selects all that its rectangle touches. */
    sweep(event: Press) {
      if (event.button !== 0) return;
      const bars = [...event.currentTarget.querySelectorAll<HTMLElement>("[data-part]")];
      const kept = adds(event) ? [...selection] : [];
      select(new Set(kept));
      dragToEdit(event, {
        move({ clientX, clientY }) {
          const band = new DOMRect(
            event.clientX,
            event.clientY,
            clientX - event.clientX,
            clientY - event.clientY,
          );
          const touched = bars.filter((bar) => {
            const { left, right, top, bottom } = bar.getBoundingClientRect();
            return left < band.right && right > band.left && top < band.bottom && bottom > band.top;
          });
          setBand(band);
          select(new Set([...kept, ...touched.map((bar) => bar.dataset.part as PartKey)]));
        },
        end: () => setBand(undefined),
      });
    },
  };
}

export type Gestures = ReturnType<typeof gesturesOf>;
