/** What can be done on the tracks. Each takes a skill with its layout, and gives a new skill. */

import {
  freeName,
  getAt,
  listOf,
  objectOf,
  renameKey,
  setAt,
  without,
  type Json,
  type JsonObject,
} from "../../api/json";
import { PLAIN_PHASES } from "../../playback/colors";
import { clamp } from "../../ui/clamp";
import {
  extentOf,
  framesOf,
  lengthOf,
  longMarkerName,
  partSpans,
  phasesNamed,
  type ItemPart,
  type Layout,
  type PartKey,
  type PhasePart,
} from "./layout";
import { placed, untied, withUntied } from "./ties";

export type Selection = ReadonlySet<PartKey>;
export type Edge = "from" | "to";

export interface Edited {
  skill: JsonObject;
  selection: Selection;
}

/** A piece of a skill, as it goes through the clipboard. */
export interface Clipping {
  timeline: JsonObject[];
  markers: Record<string, number>;
}

const FRAME_FIELDS = ["frame", "from", "to"] as const;

function put(skill: JsonObject, path: (string | number)[], value: Json | undefined): JsonObject {
  return objectOf(setAt(skill, path, value));
}

function mapItems(skill: JsonObject, layout: Layout, change: (part: ItemPart) => JsonObject) {
  return layout.items.reduce((result, part) => {
    const item = change(part);
    return item === part.item ? result : put(result, ["timeline", part.index], item);
  }, skill);
}

function mapFrames(item: JsonObject, change: (frame: Json, field: string) => Json): JsonObject {
  return FRAME_FIELDS.reduce((result, field) => {
    const frame = item[field];
    const changed = frame === undefined ? frame : change(frame, field);
    return changed === frame ? result : put(result, [field], changed);
  }, item);
}

/** Sets the phases' lengths in whichever way the skill writes them. */
function withLengths(skill: JsonObject, layout: Layout, lengths: number[]): JsonObject {
  const changed = layout.phases.reduce((result, phase, index) => {
    const frames = lengths[index];
    if (frames === lengthOf(phase)) return result;
    if (phase.listed !== undefined) return put(result, ["phases", phase.listed, "frames"], frames);
    const derived = skill.frames !== undefined || layout.clip !== undefined;
    const isRest = phase.name === "recovery" && derived && skill.recovery === undefined;
    return isRest ? result : put(result, [phase.name], frames);
  }, skill);
  const total = lengths.reduce((sum, frames) => sum + frames, 0);
  return skill.frames === undefined ? changed : put(changed, ["frames"], total);
}

/** Whether the item is tied to a phase that is selected. */
function goesWith(layout: Layout, selection: Selection, { tie }: ItemPart): boolean {
  const phases = tie === undefined ? [] : phasesNamed(layout, tie);
  return phases.length > 0 && phases.every(({ key }) => selection.has(key));
}

/** The selected phases slide as one block, between a phase before them and a phase after them. */
function slidingPhases(layout: Layout, selection: Selection) {
  const { phases } = layout;
  const chosen = phases.flatMap((phase, index) => (selection.has(phase.key) ? [index] : []));
  if (chosen.length === 0) return undefined;
  const before = Math.min(...chosen) - 1;
  const after = Math.max(...chosen) + 1;
  const [first, last] = [phases[before], phases[after]];
  if (!first || !last) return { before, after, low: 0, high: 0 };
  const mustStay = ({ listed, name }: PhasePart) =>
    listed !== undefined || layout.items.some(({ tie }) => tie === name);
  const spare = (phase: PhasePart) => Math.max(0, lengthOf(phase) - Number(mustStay(phase)));
  return { before, after, low: -spare(first), high: spare(last) };
}

/** Moves the selection, as far as the skill's ends allow. */
export function moveParts(skill: JsonObject, layout: Layout, selection: Selection, wanted: number) {
  const extent = extentOf(layout, selection);
  if (!extent) return skill;
  const sliding = slidingPhases(layout, selection);
  const room = clamp(wanted, Math.min(0, 1 - extent.from), Math.max(0, layout.total - extent.to));
  const delta = sliding ? clamp(room, sliding.low, sliding.high) : room;
  if (delta === 0) return skill;

  const markers = layout.markers.filter((marker) => selection.has(marker.key));
  const followsMarker = (frame: Json) =>
    typeof frame === "string" &&
    markers.some((marker) => longMarkerName(marker.name) === longMarkerName(frame));
  let moved = mapItems(skill, layout, (part) => {
    const [span, ...repeats] = part.spans;
    // An item on several clip events has no one frame that a number could stand for.
    if (!selection.has(part.key) || !span || repeats.length > 0) return part.item;
    if (goesWith(layout, selection, part)) return part.item;
    return mapFrames(untied(part)[0], (frame, field) =>
      followsMarker(frame) ? frame : span[field === "to" ? "to" : "from"] + delta,
    );
  });
  for (const marker of markers) moved = put(moved, ["markers", marker.name], marker.from + delta);
  if (!sliding) return moved;
  const shift = (index: number) =>
    index === sliding.before ? delta : index === sliding.after ? -delta : 0;
  return withLengths(
    moved,
    layout,
    layout.phases.map((phase, index) => lengthOf(phase) + shift(index)),
  );
}

/** Moves one edge of a window. One that stood on a single `frame` gets `from` and `to`. */
export function resizeItem(
  skill: JsonObject,
  layout: Layout,
  part: ItemPart,
  edge: Edge,
  delta: number,
) {
  const [span, ...repeats] = part.spans;
  if (!span || repeats.length > 0) return skill;
  const frame =
    edge === "from"
      ? clamp(span.from + delta, 1, span.to)
      : clamp(span.to + delta, span.from, Math.max(span.to, layout.total));
  if (frame === span[edge]) return skill;
  const [item] = untied(part);
  const window =
    item.frame === undefined ? item : placed(item, { from: item.frame, to: item.frame });
  return put(skill, ["timeline", part.index], { ...window, [edge]: frame });
}

/** Adds frames at a phase's end, or takes them away. All that comes later keeps its place in its
 * own phase, and a window that ends with the phase still does. */
export function resizePhase(
  skill: JsonObject,
  layout: Layout,
  phase: PhasePart,
  wanted: number,
  shortest = 1,
) {
  const last = layout.phases.at(-1);
  if (!last || (layout.clip && phase === last)) return skill;
  // A clip's length is fixed, so there the last phase gives what another takes.
  const most = layout.clip ? Math.max(0, lengthOf(last) - 1) : Infinity;
  const delta = clamp(wanted, Math.min(0, shortest - lengthOf(phase)), most);
  if (delta === 0) return skill;
  const lengths = layout.phases.map((other) => lengthOf(other) + (other === phase ? delta : 0));
  if (layout.clip) {
    lengths[lengths.length - 1] = lengthOf(last) - delta;
    return withLengths(skill, layout, lengths);
  }

  const ripple = (frame: Json, field: string) => {
    if (typeof frame !== "number") return frame;
    const endsWithIt = field === "to" && frame === phase.to && lengthOf(phase) > 0;
    const follows = frame > phase.to || endsWithIt;
    return Math.max(1, follows ? frame + delta : Math.min(frame, phase.to + delta));
  };
  let result = mapItems(withLengths(skill, layout, lengths), layout, ({ item }) =>
    mapFrames(item, ripple),
  );
  for (const [name, frame] of Object.entries(objectOf(skill.markers))) {
    result = put(result, ["markers", name], ripple(frame, "frame"));
  }
  return result;
}

function withoutIfEmpty(skill: JsonObject, key: string): JsonObject {
  const value = skill[key];
  const empty = typeof value === "object" && value !== null && Object.keys(value).length === 0;
  return empty ? without(skill, [key]) : skill;
}

/** Items that stood on a removed marker, or were tied to a removed phase, stay on their frames. */
export function removeParts(skill: JsonObject, layout: Layout, selection: Selection): JsonObject {
  const markers = layout.markers.filter((marker) => selection.has(marker.key));
  let result = mapItems(skill, layout, ({ item }) =>
    mapFrames(item, (frame) => {
      const name = typeof frame === "string" ? longMarkerName(frame) : undefined;
      return markers.find((marker) => longMarkerName(marker.name) === name)?.from ?? frame;
    }),
  );
  const loosened = layout.items.filter(
    (part) => goesWith(layout, selection, part) && !selection.has(part.key),
  );
  result = withUntied(result, loosened);
  for (const marker of markers) result = put(result, ["markers", marker.name], undefined);
  for (const { key, index } of [...layout.items].reverse()) {
    if (selection.has(key)) result = put(result, ["timeline", index], undefined);
  }
  const lengths = layout.phases.map((phase) => (selection.has(phase.key) ? 0 : lengthOf(phase)));
  result = withLengths(result, layout, lengths);
  for (const { key, listed } of [...layout.phases].reverse()) {
    if (selection.has(key) && listed !== undefined)
      result = put(result, ["phases", listed], undefined);
  }
  return ["markers", "timeline", "phases"].reduce(withoutIfEmpty, result);
}

export function addItem(skill: JsonObject, item: JsonObject): Edited {
  const index = listOf(skill.timeline).length;
  return {
    skill: put(skill, ["timeline", index], item),
    selection: new Set<PartKey>([`item:${index}`]),
  };
}

export function addMarker(skill: JsonObject, wanted: string, frame: number): Edited {
  const name = freeName(wanted, (other) => getAt(skill, ["markers", other]) !== undefined);
  return {
    skill: put(skill, ["markers", name], frame),
    selection: new Set<PartKey>([`marker:${name}`]),
  };
}

/** Items that stand on the marker follow it to its new name. */
export function renameMarker(skill: JsonObject, layout: Layout, from: string, to: string) {
  const renamed = mapItems(skill, layout, ({ item }) =>
    mapFrames(item, (frame) =>
      typeof frame === "string" && longMarkerName(frame) === longMarkerName(from) ? to : frame,
    ),
  );
  return put(renamed, ["markers"], renameKey(skill.markers, from, to));
}

/** Starts a new phase on `frame`. The part before it keeps the name, and the items tied to that.
 * Startup, active and recovery become a list of phases. */
export function splitPhase(skill: JsonObject, layout: Layout, frame: number): Edited | undefined {
  const phases = layout.phases.filter((phase) => lengthOf(phase) > 0);
  const index = phases.findIndex((phase) => phase.from < frame && frame <= phase.to);
  if (index < 0) return undefined;
  const list = phases.flatMap((phase, at): JsonObject[] => {
    const own =
      phase.listed === undefined ? { name: phase.name } : getAt(skill, ["phases", phase.listed]);
    if (at !== index) return [{ ...objectOf(own), frames: lengthOf(phase) }];
    const name = freeName("phase", (other) => phases.some((each) => each.name === other));
    return [
      { ...objectOf(own), frames: frame - phase.from },
      { name, frames: phase.to - frame + 1 },
    ];
  });
  return {
    skill: { ...without(skill, [...PLAIN_PHASES, "frames"]), phases: list },
    selection: new Set<PartKey>([`phase:${index + 1}`]),
  };
}

/** Frames become numbers, since the skill that it is pasted into may have other markers and phases. */
export function copyParts(layout: Layout, selection: Selection): Clipping {
  return {
    timeline: layout.items
      .filter(({ key }) => selection.has(key))
      .flatMap(untied)
      .map((item) => mapFrames(item, (frame) => framesOf(layout, frame)[0] ?? frame)),
    markers: Object.fromEntries(
      layout.markers.filter(({ key }) => selection.has(key)).map(({ name, from }) => [name, from]),
    ),
  };
}

/** Pastes with the clipping's first frame on `frame`, or earlier where it would pass the end. */
export function pasteParts(
  skill: JsonObject,
  layout: Layout,
  clipping: Clipping,
  frame: number,
): Edited {
  const frames = [
    ...Object.values(clipping.markers),
    ...clipping.timeline.flatMap((item) => FRAME_FIELDS.map((field) => item[field])),
  ].filter((each) => typeof each === "number");
  const first = Math.min(...frames);
  const delta = Math.max(1 - first, Math.min(frame - first, layout.total - Math.max(...frames)));
  const shift = (at: number) => Math.min(layout.total, at + delta);

  let result = skill;
  const selection = new Set<PartKey>();
  const take = (added: Edited) => {
    result = added.skill;
    added.selection.forEach((key) => selection.add(key));
  };
  for (const item of clipping.timeline) {
    // A skill that is pasted from a file may have other phases.
    const isLoose =
      typeof item.during === "string" && phasesNamed(layout, item.during).length === 0;
    const moved = mapFrames(item, (at) => (typeof at === "number" ? shift(at) : at));
    take(addItem(result, isLoose ? placed(item, { frame }) : moved));
  }
  for (const [name, at] of Object.entries(clipping.markers))
    take(addMarker(result, name, shift(at)));
  return { skill: result, selection };
}

/** Pulls a drag onto the nearest edge of a part that stays put, within `reach` frames. `edges` are
 * the dragged boundaries between frames, where 0 is the skill's start. */
export function snapDelta(
  layout: Layout,
  moving: Selection,
  edges: number[],
  delta: number,
  reach: number,
) {
  const carried = layout.items.filter((part) => goesWith(layout, moving, part));
  const targets = partSpans(layout)
    .filter(({ key }) => !moving.has(key) && !carried.some((part) => part.key === key))
    .flatMap(({ from, to }) => [from - 1, to]);
  const [nearest] = edges
    .flatMap((edge) => targets.map((target) => target - edge))
    .filter((candidate) => Math.abs(candidate - delta) <= reach)
    .sort((a, b) => Math.abs(a - delta) - Math.abs(b - delta));
  return nearest ?? Math.round(delta);
}
