/** The tracks' keys and clipboard. */

import { useEffect, useEffectEvent } from "react";

import { parseJson } from "../../api/exact";
import { isObject, listOf, objectOf, type JsonObject } from "../../api/json";
import { clamp } from "../../ui/clamp";
import { useKeys } from "../../ui/keys";
import type { Draft } from "../model/Draft";
import type { Cursor } from "./cursor";
import { partSpans, type ItemPart, type Layout } from "./layout";
import {
  addMarker,
  copyParts,
  moveParts,
  pasteParts,
  removeParts,
  resizeItem,
  resizePhase,
  type Clipping,
  type Edge,
  type Edited,
  type Selection,
} from "./operations";

/** All that an edit on the tracks works with. */
export interface Bench {
  draft: Draft;
  layout: Layout;
  selection: Selection;
  select: (selection: Selection) => void;
  cursor: Cursor;
  /** The layout of another version of the skill. */
  layoutOf: (skill: JsonObject) => Layout;
}

export function apply({ draft, select }: Bench, edited: Edited | undefined): void {
  if (!edited) return;
  draft.edit(edited.skill);
  select(edited.selection);
}

export function removeSelection(bench: Bench): void {
  apply(bench, {
    skill: removeParts(bench.draft.value, bench.layout, bench.selection),
    selection: new Set(),
  });
}

export function duplicateSelection(bench: Bench): void {
  const { draft, layout, selection } = bench;
  const ends = partSpans(layout).flatMap(({ key, to }) => (selection.has(key) ? [to] : []));
  if (ends.length > 0)
    apply(
      bench,
      pasteParts(draft.value, layout, copyParts(layout, selection), Math.max(...ends) + 1),
    );
}

/** Moves one edge of each selected window, or the end of the first selected phase. */
function resizeSelection(
  { draft, layout, selection }: Bench,
  edge: Edge,
  deltaOf: (frame: number) => number,
) {
  const phase = layout.phases.find(({ key }) => selection.has(key));
  if (phase && edge === "to")
    return draft.edit(resizePhase(draft.value, layout, phase, deltaOf(phase.to)));
  const windows = layout.items.filter((part) => selection.has(part.key) && part.isWindow);
  const resize = (skill: JsonObject, part: ItemPart) =>
    resizeItem(skill, layout, part, edge, deltaOf(part.spans[0]?.[edge] ?? 0));
  draft.edit(windows.reduce(resize, draft.value));
}

function selectNext({ layout, selection, select }: Bench, way: number, extend: boolean): void {
  const keys = [...new Set([...partSpans(layout), ...layout.items].map(({ key }) => key))];
  const last = [...selection].at(-1);
  const next = keys[last ? clamp(keys.indexOf(last) + way, 0, keys.length - 1) : 0];
  if (next)
    select(new Set(extend ? [...[...selection].filter((key) => key !== next), next] : [next]));
}

/** Any JSON with a `timeline` or `markers` will do, so a whole skill can be pasted from a file. */
function readClipping(text: string): Clipping | undefined {
  try {
    const { timeline, markers } = objectOf(parseJson(text));
    const frames = Object.entries(objectOf(markers)).filter(
      (entry): entry is [string, number] => typeof entry[1] === "number",
    );
    return timeline || markers
      ? { timeline: listOf(timeline).filter(isObject), markers: Object.fromEntries(frames) }
      : undefined;
  } catch {
    return undefined;
  }
}

function useClipboard(bench: Bench): void {
  const onClipboard = useEffectEvent((event: ClipboardEvent) => {
    const { draft, layout, selection, cursor } = bench;
    if (document.activeElement?.closest("input, textarea, [contenteditable], dialog")) return;
    if (event.type === "paste") {
      const clipping = readClipping(event.clipboardData?.getData("text/plain") ?? "");
      return apply(
        bench,
        clipping && pasteParts(draft.value, layout, clipping, cursor.frame.current),
      );
    }
    if (selection.size === 0 || getSelection()?.toString()) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", JSON.stringify(copyParts(layout, selection)));
    // Phases are not copied, so cutting must not take them.
    const copied = new Set([...selection].filter((key) => !key.startsWith("phase:")));
    if (event.type === "cut") removeSelection({ ...bench, selection: copied });
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["copy", "cut", "paste"] as const) {
      document.addEventListener(type, (event) => onClipboard(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
}

export function useTrackCommands(bench: Bench): void {
  const { draft, layout, selection, select, cursor } = bench;
  const wayOf = ({ key }: KeyboardEvent) => (key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1);
  const toCursor = (frame: number) => cursor.frame.current - frame;
  function nudge(event: KeyboardEvent) {
    if (selection.size > 0) draft.edit(moveParts(draft.value, layout, selection, wayOf(event)));
    else cursor.moveTo(clamp(cursor.frame.current + wayOf(event), 1, layout.total));
  }

  useClipboard(bench);
  useKeys("Tracks", [
    {
      keys: ["ArrowUp", "ArrowDown"],
      label: "Select the previous or next part",
      run: (event) => selectNext(bench, wayOf(event), false),
    },
    {
      keys: ["Shift+ArrowUp", "Shift+ArrowDown"],
      label: "Select it as well",
      run: (event) => selectNext(bench, wayOf(event), true),
    },
    {
      keys: ["Mod+A"],
      label: "Select every item and marker",
      run: () => select(new Set([...layout.markers, ...layout.items].map(({ key }) => key))),
    },
    { keys: ["Escape"], label: "Select nothing", run: () => select(new Set()) },
    { keys: ["ArrowLeft", "ArrowRight"], label: "Move the selection, or the playhead", run: nudge },
    {
      keys: ["Shift+ArrowLeft", "Shift+ArrowRight"],
      label: "Shorten or lengthen",
      run: (event) => resizeSelection(bench, "to", () => wayOf(event)),
    },
    {
      keys: ["I"],
      label: "Start the window at the playhead",
      run: () => resizeSelection(bench, "from", toCursor),
    },
    {
      keys: ["O"],
      label: "End it at the playhead",
      run: () => resizeSelection(bench, "to", toCursor),
    },
    {
      keys: ["M"],
      label: "Add a marker",
      run: () => apply(bench, addMarker(draft.value, "marker", cursor.frame.current)),
    },
    { keys: ["Mod+C", "Mod+X", "Mod+V"], label: "Copy, cut, paste" },
    { keys: ["Mod+D"], label: "Duplicate the selection", run: () => duplicateSelection(bench) },
    {
      keys: ["Delete", "Backspace"],
      label: "Remove the selection",
      run: () => selection.size > 0 && removeSelection(bench),
    },
  ]);
}
