import { firstAfter, type Item, type Lane } from "../playback/Lane";
import type { Recording } from "../playback/Recording";
import { firstIndex } from "../playback/search";
import { cached } from "../ui/cached";
import { cssValue } from "../ui/theme";
import type { RowBox } from "./layout";
import { lookOf, type Look } from "./looks";
import type { Pen } from "./Pen";
import { GUTTER, type Viewport } from "./Viewport";

export interface Scene {
  pen: Pen;
  view: Viewport;
  recording: Recording;
}

/** Below this many pixels a tick, the view is far out and small items are drawn as slivers. */
const FAR_SCALE = 0.4;
/** Far out, one item is drawn in so many pixels, so the work is bounded by the width. */
const FAR_SPACING = 8;
/** A label needs more room than this. */
const LEAST_ROOM = 8;
const LABEL_HEIGHT = 12;
/** From this many pixels a tick, a skill's frames are marked off. */
const FRAME_SCALE = 4;

/** Where a bar starts and ends on the canvas. */
export function edges({ view, recording }: Scene, item: Item): [number, number] {
  const left = Math.round(view.x(item.from));
  const right = Math.round(view.x(Math.min(item.to, recording.length)));
  return [left, Math.max(left + 1, right)];
}

export const centre = (view: Viewport, item: Item): number => view.x(item.from + 0.5);

/** An item's part of a row, and the x at which the next item starts. */
interface Slot {
  top: number;
  height: number;
  next: number;
}

function labelOf(item: Item): string {
  const end = item.events.at(-1);
  const cut = item.kind === "skill" && end?.type === "skill_end" && end.reason !== "finished";
  return cut ? `${item.label} · ${end.reason}` : item.label;
}

/** A label goes inside its bar if it fits. Otherwise a phase shows its initial, and other labels
 * follow the bar. */
function labelBar(pen: Pen, item: Item, look: Look, left: number, width: number, slot: Slot) {
  const y = slot.top + slot.height / 2 + 0.5;
  const color = cssValue(look.color);
  const ink = look.bar === "solid" ? cssValue("bg") : color;
  const label = labelOf(item);
  if (pen.text(ink, label, left + 4, y, width - 6)) return;
  if (item.parent) {
    const initial = [...label][0]?.toUpperCase() ?? "";
    pen.text(ink, initial, left + (width - pen.measure(initial)) / 2, y, width - 1);
  } else if (item.kind === "skill") {
    if (!pen.text(ink, label, left + 4, y, slot.next - left - 8))
      pen.clippedText(ink, item.label, left + 4, y, slot.next - left - 6);
  } else if (!pen.text(color, label, left + width + 4, y, slot.next - left - width - 12)) {
    pen.clippedText(ink, label, left + 4, y, width - 6);
  }
}

function drawBar(scene: Scene, item: Item, look: Look, slot: Slot): void {
  const { pen, view } = scene;
  const { top, height } = slot;
  const [start, end] = edges(scene, item);
  const left = Math.max(start, GUTTER - 2);
  const width = Math.max(2, Math.min(end, pen.width + 2) - left - 1);
  const color = cssValue(look.color);

  if (look.bar === "solid") pen.rect(color, left, top, width, height);
  else if (look.bar === "title") pen.rect(cssValue("hover"), left, top, width, height);
  else pen.rect(`${color}${width < 4 ? "99" : "2e"}`, left, top, width, height);
  if (width >= 4 && look.bar === "tinted") pen.rect(color, left, top, 2, height);
  if (width >= 4 && look.bar === "hatched") pen.hatch(left, top, width, height);
  if (item.kind === "buff" && view.scale >= FAR_SCALE)
    for (const { type, tick } of item.events)
      if (type === "buff_refresh" && view.shows(tick))
        pen.rect(color, Math.round(view.x(tick)), top + height - 3, 1, 3);
  if (height >= LABEL_HEIGHT && slot.next - left > LEAST_ROOM)
    labelBar(pen, item, look, left, width, slot);
}

function drawMark({ pen, view }: Scene, item: Item, look: Look, slot: Slot): void {
  const color = cssValue(look.color);
  const x = Math.round(centre(view, item));
  const y = slot.top + slot.height / 2;
  const room = slot.next - x - 14;

  pen.glyph(look.glyph ?? "dot", color, x, y);
  const ink = cssValue(look.color === "muted" ? "faint" : "cue");
  if (item.kind !== "hit") pen.clippedText(ink, item.label, x + 8, y + 0.5, room);
  else if (!pen.text(ink, item.label, x + 8, y + 0.5, room))
    pen.text(ink, item.label.split(" ")[0]!, x + 8, y + 0.5, room);
}

/** No label goes past this x, where no panning could bring it into view. */
const rightmost = ({ pen, view }: Scene): number => Math.max(pen.width, view.x(view.extent));

/** The indices of a row's items in view, with the one before, whose label may reach into it. */
function inView({ view, pen }: Scene, { items }: RowBox): [first: number, end: number] {
  const last = view.tickAt(pen.width + 6);
  return [
    Math.max(0, firstAfter(items, view.tickAt(GUTTER)) - 1),
    firstIndex(items, (item) => item.from > last),
  ];
}

/** Draws slivers for small items, one look at a time, because a change of colour is slow. */
function drawHints(pen: Pen, look: Look, places: number[], top: number, height: number): void {
  const color =
    look.bar === "title"
      ? cssValue("hover")
      : cssValue(look.color) + (look.bar === "tinted" ? "99" : "");
  const inset = look.bar ? 0 : Math.floor(height / 4);
  for (const x of places) pen.rect(color, x, top + inset, look.bar ? 2 : 1, height - 2 * inset);
}

export function drawRow(scene: Scene, row: RowBox, top: number): void {
  const { view } = scene;
  const { items, height } = row;
  const far = view.scale < FAR_SCALE;
  if (far && (row.track === "hitboxes" || row.track === "hitstops")) return;
  const [first, end] = inView(scene, row);
  const hints = new Map<Look, number[]>();
  let free = -Infinity;
  for (let i = first; i < end; i++) {
    const item = items[i]!;
    const x = view.x(item.from);
    const small = far && (item.to - item.from) * view.scale < FAR_SPACING;
    if (small && x < free) continue;
    const look = lookOf(item.kind);
    if (small) {
      cached(hints, look, () => []).push(Math.round(x));
      free = x + FAR_SPACING;
      continue;
    }
    const slot = {
      top,
      height,
      next: Math.min(view.x(items[i + 1]?.from ?? Infinity), rightmost(scene)),
    };
    if (!look.bar) drawMark(scene, item, look, slot);
    else if (view.x(item.to) > GUTTER) drawBar(scene, item, look, slot);
  }
  for (const [look, places] of hints) drawHints(scene.pen, look, places, top, height);
}

/** Writes each change of hp on the roomier side of the curve. */
function labelHp(scene: Scene, lane: Lane, row: RowBox, top: number): void {
  const { pen, view } = scene;
  const [first, end] = inView(scene, row);
  const gap = view.scale < FAR_SCALE ? 60 : 10;
  function write(item: Item) {
    const point = lane.hpOn(item.from);
    const y = point && lane.shareOf(point) > 0.5 ? top + row.height - 6 : top + 4;
    const x = Math.min(view.x(item.from) + 4, rightmost(scene) - pen.measure(item.label) - 4);
    pen.text(cssValue(lookOf(item.kind).color), item.label, x, y);
  }

  let best: Item | undefined;
  for (let i = first; i < end; i++) {
    const item = row.items[i]!;
    if (!item.label) continue;
    const apart = best && (item.from - best.from) * view.scale > pen.measure(best.label) + gap;
    if (apart) write(best!);
    if (!best || apart || item.size! > best.size!) best = item;
  }
  if (best) write(best);
}

/** Notches the phase bars where a skill enters a frame, which is not on every tick. */
export function drawFrames({ pen, view, recording }: Scene, lane: Lane, bottom: number): void {
  if (view.scale < FRAME_SCALE) return;
  let before: number | null | undefined;
  for (let tick = Math.floor(view.start); tick <= view.end + 1; tick++) {
    const frame = recording.tick(tick)?.actors.find((actor) => actor.id === lane.id)?.frame;
    if (frame && before && frame !== before)
      pen.rect(`${cssValue("bg")}99`, Math.round(view.x(tick)) - 1, bottom - 3, 1, 3);
    before = frame;
  }
}

interface Plot {
  x: (tick: number) => number;
  from: number;
  to: number;
  top: number;
  height: number;
}

/** Traces hp as steps, with at most one in every four pixels. */
export function traceHp({ context }: Pen, lane: Lane, { x, from, to, top, height }: Plot): void {
  const first = Math.max(0, firstIndex(lane.hp, (point) => point.tick > from) - 1);
  let right = -Infinity;
  let y = top + height;
  context.beginPath();
  context.moveTo(x(Math.max(from, lane.hp[0]?.tick ?? to)), y);
  for (let i = first; i < lane.hp.length && lane.hp[i]!.tick <= to; i++) {
    const { tick } = lane.hp[i]!;
    const share = lane.shareOf(lane.hp[i]!);
    const left = Math.round(x(Math.max(tick, from)));
    const next = lane.hp[i + 1];
    if (next && x(next.tick) < right + 4) continue;
    context.lineTo(left, y);
    y = Math.round(top + (1 - share) * (height - 1)) + 0.5;
    context.lineTo(left, y);
    right = left;
  }
  context.lineTo(x(to), y);
}

export function drawHp(scene: Scene, lane: Lane, row: RowBox, top: number, color: string): void {
  const { height } = row;
  const { pen, view, recording } = scene;
  const from = Math.max(0, view.tickAt(GUTTER - 2));
  const to = Math.min(recording.length, view.tickAt(pen.width + 2));
  if (to <= Math.max(from, lane.hp[0]?.tick ?? to)) return;
  traceHp(pen, lane, { x: (tick) => view.x(tick), from, to, top, height });
  pen.context.strokeStyle = color;
  pen.context.lineWidth = 1;
  pen.context.stroke();
  pen.context.lineTo(view.x(to), top + height);
  pen.use(`${color}1f`);
  pen.context.fill();
  labelHp(scene, lane, row, top);
}
