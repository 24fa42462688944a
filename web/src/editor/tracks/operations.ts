/** The edits that the tracks can make. Each takes a skill's layout, and gives a new skill. */

import {
  freeName,
  fromPointer,
  getAt,
  isObject,
  listOf,
  objectOf,
  renameKey,
  sameJson,
  setAt,
  toPointer,
  without,
  type Json,
  type JsonObject,
} from "../../api/json";
import { PLAIN_PHASES } from "../../playback/colors";
import { clamp } from "../../ui/clamp";
import {
  allSpans,
  extentOf,
  hasFrames,
  lengthOf,
  numberAt,
  phasesNamed,
  PLACE_FIELDS,
  selected,
  type Item,
  type Layout,
  type Phase,
  type Selection,
} from "./layout";

export type Edge = "from" | "to";

/** A new skill, and the parts of it that are then selected. */
export type Edited = [skill: JsonObject, selection: string[]];

const FRAME_FIELDS = ["frame", "from", "to"];

export const put = (skill: JsonObject, pointer: string, value: Json | undefined) =>
  objectOf(setAt(skill, fromPointer(pointer), value));

export const isListed = (phase: Phase) => phase.pointer.startsWith("/phases/");

/** The item with other place fields, which are written where the old ones were. */
export function placed(item: JsonObject, place: JsonObject): JsonObject {
  const entries = Object.entries(item).flatMap((entry): [string, Json][] =>
    PLACE_FIELDS.includes(entry[0]) ? Object.entries(place) : [entry],
  );
  return { ...Object.fromEntries(entries), ...place };
}

/** The item on numbered frames: one copy for each of its spans. */
function numbered({ item, isWindow, spans }: Item): JsonObject[] {
  const hasEnds = isWindow && item.frame === undefined;
  return spans.map(({ from, to }) => placed(item, hasEnds ? { from, to } : { frame: from }));
}

/** Gives tied items their own frames. Further copies go to the end, so that no index changes. */
export function untie(skill: JsonObject, parts: Item[]): JsonObject {
  return parts.reduce((result, part) => {
    const [first = part.item, ...others] = numbered(part);
    const timeline = listOf(setAt(result.timeline, [part.index], first));
    return { ...result, timeline: [...timeline, ...others] };
  }, skill);
}

/** Every field of an item or a marker that holds a frame, with the frame that it stands for. An
 * item on several clip events has no one such frame. */
function frameFields({ items, markers }: Layout) {
  const ofItems = items.flatMap(({ pointer: part, item, spans }) =>
    FRAME_FIELDS.filter((field) => field in item).map((field) => {
      const span = spans.length === 1 ? spans[0] : undefined;
      const edge = field === "to" ? "to" : "from";
      const source = typeof item[field] === "string" ? span?.[`${edge}_source`] : undefined;
      return { part, pointer: `${part}/${field}`, frame: span?.[edge], source };
    }),
  );
  const ofMarkers = markers.map((each) => ({ ...each, part: each.pointer, frame: each.from }));
  return [...ofItems, ...ofMarkers];
}

/** The fields that stand on one of the selected markers. */
function followers(layout: Layout, selection: Selection) {
  const markers = selected(layout.markers, selection).map(({ pointer }) => pointer);
  return frameFields(layout).filter(({ source }) => source && markers.includes(source));
}

/** Sets the phases' lengths in whichever fields the skill has for them. */
function withLengths(skill: JsonObject, layout: Layout, lengthFor: (phase: Phase) => number) {
  let total = 0;
  for (const phase of layout.phases) {
    const [frames, source] = [lengthFor(phase), phase.to_source];
    total += frames;
    if (frames !== lengthOf(phase) && !source.endsWith("/clip")) skill = put(skill, source, frames);
  }
  return skill.frames === undefined ? skill : { ...skill, frames: total };
}

/** The items that are tied to selected phases. */
function tiedTo(layout: Layout, selection: Selection): Item[] {
  return layout.items.filter(({ tie }) => {
    const phases = phasesNamed(layout, tie);
    return phases.length > 0 && phases.every(({ pointer }) => selection.has(pointer));
  });
}

/** Whether the phase's own clip gives its length. */
const isFixed = (phase: Phase) => phase.to_source === `${phase.pointer}/clip`;

/** A phase in a list, or one that an item is tied to, keeps at least one frame. */
function spareFrames(layout: Layout, phase: Phase): number {
  const mustStay = isListed(phase) || layout.items.some(({ tie }) => tie === phase.name);
  return Math.max(0, lengthOf(phase) - Number(mustStay));
}

/** Where one clip gives the skill its length, the last phase makes up the others' difference. */
const slackPhase = ({ reply, phases }: Layout) => (reply.follows_clip ? phases.at(-1) : undefined);

export const isResizable = (layout: Layout, phase: Phase) =>
  phase !== slackPhase(layout) && !isFixed(phase);

/** Moves the selection as far as the skill's ends allow. Phases slide between their neighbours. */
export function moveParts(layout: Layout, selection: Selection, wanted: number): JsonObject {
  const { phases, total } = layout;
  const { from, to } = extentOf(layout, selection) ?? { from: 1, to: total };
  let delta = clamp(wanted, Math.min(0, 1 - from), Math.max(0, total - to));
  const isChosen = ({ pointer }: Phase) => selection.has(pointer);
  const before = phases[phases.findIndex(isChosen) - 1];
  const after = phases[phases.findLastIndex(isChosen) + 1];
  const slides = before && after && !isFixed(before) && !isFixed(after);
  if (slides) delta = clamp(delta, -spareFrames(layout, before), spareFrames(layout, after));
  if (delta === 0 || (!slides && phases.some(isChosen))) return layout.skill;

  let { skill } = layout;
  const carried = tiedTo(layout, selection);
  for (const part of selected(layout.items, selection)) {
    const [span, ...repeats] = part.spans;
    if (part.tie === undefined || !span || repeats.length > 0 || carried.includes(part)) continue;
    const spans = [{ ...span, from: span.from + delta, to: span.to + delta }];
    skill = untie(skill, [{ ...part, spans }]);
  }
  const following = followers(layout, selection).map(({ pointer }) => pointer);
  for (const { part, pointer, frame } of frameFields(layout))
    if (selection.has(part) && frame !== undefined && !following.includes(pointer))
      skill = put(skill, pointer, frame + delta);
  const growth = (phase: Phase) => (phase === before ? delta : phase === after ? -delta : 0);
  return slides ? withLengths(skill, layout, (phase) => lengthOf(phase) + growth(phase)) : skill;
}

/** Moves one edge of a window. A window that stood on a single `frame` gets `from` and `to`. */
export function resizeItem(layout: Layout, part: Item, edge: Edge, delta: number): JsonObject {
  const [{ item, tie }, [span, ...repeats]] = [part, part.spans];
  if (!span || repeats.length > 0) return layout.skill;
  const frame =
    edge === "from"
      ? clamp(span.from + delta, 1, span.to)
      : clamp(span.to + delta, span.from, Math.max(span.to, layout.total));
  if (frame === span[edge]) return layout.skill;
  const ends = tie === undefined ? item : numbered(part)[0]!;
  const window =
    item.frame === undefined ? ends : placed(item, { from: item.frame, to: item.frame });
  return put(layout.skill, part.pointer, { ...window, [edge]: frame });
}

/**
 * Adds frames at a phase's end, or takes them away, by the rule of an override of its length. The
 * rule is repeated here because a typed length must reach the draft together with the frames that
 * it moves, even while the service is unreachable. A test holds the two to each other.
 */
export function resizePhase(layout: Layout, phase: Phase, wanted: number, shortest = 1) {
  const last = slackPhase(layout);
  const most = last ? Math.max(0, lengthOf(last) - 1) : Infinity;
  const delta = clamp(wanted, Math.min(0, shortest - lengthOf(phase)), most);
  if (delta === 0 || !isResizable(layout, phase)) return layout.skill;
  const growth = (other: Phase) => (other === phase ? delta : other === last ? -delta : 0);
  let skill = withLengths(layout.skill, layout, (other) => lengthOf(other) + growth(other));

  const [end, total] = [phase.to + delta, layout.total + delta];
  for (const { part, pointer } of last ? [] : frameFields(layout)) {
    const frame = numberAt(skill, pointer);
    if (frame === undefined || frame < phase.from || frame > layout.total) continue;
    const closes = pointer === `${part}/to`;
    const follows = frame > phase.to || (closes && frame === phase.to);
    // What lay in an emptied phase goes to the next frame, and no window ends before it starts.
    const least = closes ? (numberAt(skill, `${part}/from`) ?? 1) : phase.from;
    const moved = Math.max(least, follows ? frame + delta : Math.min(frame, end));
    skill = put(skill, pointer, Math.max(1, Math.min(moved, total)));
  }
  return skill;
}

/** Parts that stood on a removed marker, or were tied to a removed phase, stay on their frames. */
export function removeParts(layout: Layout, selection: Selection): JsonObject {
  const loosened = tiedTo(layout, selection).filter(({ pointer }) => !selection.has(pointer));
  let skill = untie(layout.skill, loosened);
  for (const { pointer, frame } of followers(layout, selection)) skill = put(skill, pointer, frame);
  const phases = selected(layout.phases, selection);
  if (phases.length > 0)
    skill = withLengths(skill, layout, (phase) => (phases.includes(phase) ? 0 : lengthOf(phase)));
  const parts = [...phases.filter(isListed), ...layout.markers, ...layout.items];
  for (const { pointer } of selected(parts, selection).reverse())
    skill = put(skill, pointer, undefined);
  const isEmpty = (key: string) => sameJson(skill[key], key === "markers" ? {} : []);
  return without(skill, ["markers", "timeline", "phases"].filter(isEmpty));
}

export function addItem(skill: JsonObject, item: JsonObject): Edited {
  const timeline = [...listOf(skill.timeline), item];
  return [{ ...skill, timeline }, [`/timeline/${timeline.length - 1}`]];
}

export function addMarker(skill: JsonObject, wanted: string, frame: number): Edited {
  const name = freeName(wanted, (other) => getAt(skill, ["markers", other]) !== undefined);
  const pointer = toPointer(["markers", name]);
  return [put(skill, pointer, frame), [pointer]];
}

/** Parts that stand on the marker follow it to its new name. */
export function renameMarker(layout: Layout, from: string, to: string): Edited {
  const fields = followers(layout, new Set([toPointer(["markers", from])]));
  const skill = fields.reduce((result, { pointer }) => put(result, pointer, to), layout.skill);
  return [{ ...skill, markers: renameKey(skill.markers, from, to) }, [toPointer(["markers", to])]];
}

/** Starts a new phase on `frame`. The frames before it keep the old name, and the items tied to
 * that name. Startup, active and recovery become a list of phases. */
export function splitPhase(layout: Layout, frame: number): Edited | undefined {
  const phases = layout.phases.filter(hasFrames);
  const index = phases.findIndex((phase) => phase.from < frame && frame <= phase.to);
  if (index < 0 || isFixed(phases[index]!)) return undefined;
  const name = freeName("phase", (other) => phases.some((each) => each.name === other));
  const list = phases.flatMap((phase, at): JsonObject[] => {
    const own = { name: phase.name, ...objectOf(getAt(layout.skill, fromPointer(phase.pointer))) };
    if (at !== index) return [{ ...own, frames: lengthOf(phase) }];
    return [
      { ...own, frames: frame - phase.from },
      { name, frames: phase.to - frame + 1 },
    ];
  });
  const skill = { ...without(layout.skill, [...PLAIN_PHASES, "frames"]), phases: list };
  return [skill, [`/phases/${index + 1}`]];
}

/** Frames become numbers, because the skill that is pasted into may have other markers and phases. */
export function copyParts(layout: Layout, selection: Selection): JsonObject {
  const markers = selected(layout.markers, selection);
  const timeline = selected(layout.items, selection).flatMap((part) =>
    part.spans.length > 0 ? numbered(part) : [part.item],
  );
  return { timeline, markers: Object.fromEntries(markers.map(({ name, from }) => [name, from])) };
}

/** Pastes the `timeline` and `markers` of any JSON, so a whole skill can be pasted from a file. The
 * first frame lands on `frame`, or earlier if the last would pass the skill's end. */
export function pasteParts(layout: Layout, copied: JsonObject, frame: number): Edited {
  const items = listOf(copied.timeline).filter(isObject);
  const markers = Object.entries(objectOf(copied.markers));
  const frames = [
    ...markers.map(([, at]) => at),
    ...items.flatMap((item) => FRAME_FIELDS.map((field) => item[field])),
  ].filter((each) => typeof each === "number");
  const first = Math.min(...frames);
  const delta = Math.max(1 - first, Math.min(frame - first, layout.total - Math.max(...frames)));
  const shift = (at: number) => Math.min(layout.total, at + delta);

  let edited: Edited = [layout.skill, []];
  const take = ([skill, added]: Edited) => (edited = [skill, [...edited[1], ...added]]);
  for (const item of items) {
    const moved = { ...item };
    for (const field of FRAME_FIELDS)
      if (typeof item[field] === "number") moved[field] = shift(item[field]);
    const isLoose =
      typeof item.during === "string" && phasesNamed(layout, item.during).length === 0;
    take(addItem(edited[0], isLoose ? placed(item, { frame }) : moved));
  }
  for (const [name, at] of markers)
    if (typeof at === "number") take(addMarker(edited[0], name, shift(at)));
  return edited;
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
  const carried = tiedTo(layout, moving).map(({ pointer }) => pointer);
  const targets = allSpans(layout)
    .filter(({ pointer }) => !moving.has(pointer) && !carried.includes(pointer))
    .flatMap(({ from, to }) => [from - 1, to]);
  const [nearest] = edges
    .flatMap((edge) => targets.map((target) => target - edge))
    .filter((candidate) => Math.abs(candidate - delta) <= reach)
    .sort((a, b) => Math.abs(a - delta) - Math.abs(b - delta));
  return nearest ?? Math.round(delta);
}
