/** The tracks' keys and clipboard. */

import { useEffect } from "react";

import { parseJsonOrNull } from "../../api/exact";
import { objectOf } from "../../api/json";
import { clamp } from "../../ui/clamp";
import { useKeys } from "../../ui/keys";
import { toastError } from "../../ui/toasts";
import type { Cursor } from "./cursor";
import { extentOf, partsOf, selected, type Layout } from "./layout";
import {
  addMarker,
  copyParts,
  moveParts,
  pasteParts,
  removeParts,
  resizeItem,
  resizePhase,
  type Edge,
} from "./operations";
import type { Command, TrackEditor } from "./TrackEditor";

export const removeSelection: Command = (layout, selection) =>
  selection.size > 0 ? [removeParts(layout, selection), []] : undefined;

export const duplicateSelection: Command = (layout, selection) => {
  const extent = extentOf(layout, selection);
  return extent && pasteParts(layout, copyParts(layout, selection), extent.to + 1);
};

/** Moves one edge of each selected window, or the end of the first selected phase. */
function resizeSelection(edge: Edge, deltaOf: (frame: number) => number): Command {
  return (layout, selection) => {
    const [phase] = selected(layout.phases, selection);
    if (phase && edge === "to") return resizePhase(layout, phase, deltaOf(phase.to));
    let { skill } = layout;
    for (const part of selected(layout.items, selection).filter(({ isWindow }) => isWindow))
      skill = resizeItem({ ...layout, skill }, part, edge, deltaOf(part.spans[0]?.[edge] ?? 0));
    return skill;
  };
}

const itemsAndMarkers = ({ markers, items }: Layout) =>
  [...markers, ...items].map(({ pointer }) => pointer);

const selectAll: Command = (layout) => [layout.skill, itemsAndMarkers(layout)];

function selectNext(way: number, extend = false): Command {
  return (layout, selection) => {
    const all = partsOf(layout).map(({ pointer }) => pointer);
    const last = [...selection].at(-1);
    const next = all[last ? clamp(all.indexOf(last) + way, 0, all.length - 1) : 0];
    const kept = extend ? [...selection].filter((pointer) => pointer !== next) : [];
    return next ? [layout.skill, [...kept, next]] : undefined;
  };
}

function useClipboard(editor: TrackEditor, { frame }: Cursor): void {
  useEffect(() => {
    /** A copy that waits its turn. A paste behind it cannot find its text on the clipboard yet. */
    let waiting: { text?: string } | undefined;
    function onClipboard(event: ClipboardEvent) {
      if (document.activeElement?.closest("input, textarea, [contenteditable], dialog")) return;
      if (event.type === "paste") {
        const [copy, text] = [waiting, event.clipboardData?.getData("text/plain") ?? ""];
        return editor.run((layout) =>
          pasteParts(layout, objectOf(parseJsonOrNull(copy?.text ?? text)), frame.current),
        );
      }
      if (getSelection()?.toString()) return;
      const copy: typeof waiting = (waiting = {});
      editor.run((layout, selection) => {
        if (waiting === copy) waiting = undefined;
        if (selection.size === 0) return;
        copy.text = JSON.stringify(copyParts(layout, selection));
        event.preventDefault();
        if (event.eventPhase === Event.NONE)
          navigator.clipboard?.writeText(copy.text).catch(toastError);
        else event.clipboardData?.setData("text/plain", copy.text);
        // Phases are not copied, so cutting must not take them.
        const taken = new Set(itemsAndMarkers(layout).filter((pointer) => selection.has(pointer)));
        if (event.type === "cut") return removeSelection(layout, taken);
      });
    }
    const listening = new AbortController();
    for (const type of ["copy", "cut", "paste"] as const)
      document.addEventListener(type, onClipboard, { signal: listening.signal });
    return () => listening.abort();
  }, [editor, frame]);
}

export function useTrackCommands(editor: TrackEditor, cursor: Cursor): void {
  const toCursor = (frame: number) => cursor.frame.current - frame;
  /** `commandFor` gets -1 for the left and up arrows, and 1 for any other key. */
  const bind = (keys: string[], label: string, commandFor: (way: number) => Command) => ({
    keys,
    label,
    run: ({ key }: KeyboardEvent) => editor.run(commandFor(/^Arrow(Left|Up)$/.test(key) ? -1 : 1)),
  });
  const mark: Command = ({ skill }) => addMarker(skill, "marker", cursor.frame.current);
  function nudge(way: number): Command {
    return (layout, selection) =>
      selection.size > 0
        ? moveParts(layout, selection, way)
        : cursor.moveTo(clamp(cursor.frame.current + way, 1, layout.total));
  }
  const lengthen = (way: number) => resizeSelection("to", () => way);

  useClipboard(editor, cursor);
  useKeys("Tracks", [
    bind(["ArrowUp", "ArrowDown"], "Select the previous or next part", selectNext),
    bind(["Shift+ArrowUp", "Shift+ArrowDown"], "Select it as well", (way) => selectNext(way, true)),
    bind(["Mod+A"], "Select every item and marker", () => selectAll),
    { keys: ["Escape"], label: "Select nothing", run: () => editor.select([]) },
    bind(["ArrowLeft", "ArrowRight"], "Move the selection, or the playhead", nudge),
    bind(["Shift+ArrowLeft", "Shift+ArrowRight"], "Shorten or lengthen", lengthen),
    bind(["I"], "Start the window at the playhead", () => resizeSelection("from", toCursor)),
    bind(["O"], "End it at the playhead", () => resizeSelection("to", toCursor)),
    bind(["M"], "Add a marker", () => mark),
    { keys: ["Mod+C", "Mod+X", "Mod+V"], label: "Copy, cut, paste" },
    bind(["Mod+D"], "Duplicate the selection", () => duplicateSelection),
    bind(["Delete", "Backspace"], "Remove the selection", () => removeSelection),
  ]);
}
