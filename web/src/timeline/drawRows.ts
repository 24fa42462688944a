import { firstAfter, type Item, type Lane } from "../playback/Lane";
import type { Recording } from "../playback/Recording";
import { firstIndex } from "../playback/search";
import { token } from "../ui/theme";
import type { RowBox } from "./layout";
import { lookOf, type Look } from "./looks";
import type { Pen } from "./Pen";
import { GUTTER, type Viewport } from "./Viewport";

export interface Scene {
  pen: Pen;
  view: Viewport;
  recording: Recording;
}

/** Items closer than these many pixels are thinned out, so the work is bounded by the width. */
const BAR_SPACING = 3;
const MARK_SPACING = 4;
/** A glyph needs this much room; with less it is a plain line. */
const GLYPH_ROOM = 8;
const LABEL_HEIGHT = 12;
/** Pixels a tick from which a skill's frames are marked off. */
const FRAME_SCALE = 4;

/** Where a stretch starts and ends on the canvas. */
export function edges({ view, recording }: Omit<Scene, "pen">, item: Item): [number, number] {
  const left = Math.round(view.x(item.from));
  const right = Math.round(view.x(Math.min(item.to, recording.length)));
  return [left, Math.max(left + 1, right)];
}

export const centre = (view: Viewport, item: Item): number => view.x(item.from + 0.5);

function drawBar(scene: Scene, item: Item, look: Look, top: number, height: number): void {
  const { pen } = scene;
  const [start, end] = edges(scene, item);
  const left = Math.max(start, GUTTER - 2);
  const full = Math.min(end, pen.width + 2) - left;
  const width = Math.max(full < BAR_SPACING ? 2 : 0, full - 1);
  const color = token(look.color);

  if (look.bar === "solid") pen.rect(color, left, top, width, height);
  else if (look.bar === "title") pen.rect(token("hover"), left, top, width, height);
  else pen.rect(`${color}${width < 4 ? "99" : "2e"}`, left, top, width, height);
  if (width < 4) return;
  if (look.bar === "tinted") pen.rect(color, left, top, 2, height);
  if (look.bar === "hatched") pen.hatch(left, top, width, height);
  if (height < LABEL_HEIGHT || width < 9) return;

  const y = top + height / 2 + 0.5;
  const ink = look.bar === "solid" ? token("bg") : color;
  if (!item.parent) pen.clippedText(ink, labelOf(item), left + 5, y, width - 7);
  else if (!pen.text(ink, item.label, left + 4, y, width - 6)) {
    const initial = [...item.label][0]?.toUpperCase() ?? "";
    pen.text(ink, initial, left + (width - pen.measure(initial)) / 2, y, width);
  }
}

function labelOf(item: Item): string {
  const end = item.events.at(-1);
  const cut = item.kind === "skill" && end?.type === "skill_end" && end.reason !== "finished";
  return cut ? `${item.label} · ${end.reason}` : item.label;
}

function drawMark(
  { pen, view }: Scene,
  item: Item,
  next: Item | undefined,
  row: RowBox,
  top: number,
): void {
  const { color, glyph = "dot" } = lookOf(item.kind);
  const x = Math.round(centre(view, item));
  const room = (next ? centre(view, next) : pen.width + 200) - x;
  const y = top + Math.min(row.height / 2, 8);
  if (glyph === "none") {
    pen.text(token(color), item.label, x + 3, top + row.height - 7, room - 6);
  } else if (room < GLYPH_ROOM && view.scale < 0.5) {
    pen.rect(token(color), x, y - 4, 1, 8);
  } else {
    pen.glyph(glyph, token(color), x, y);
    const ink = token(row.track === "cues" ? "faint" : "cue");
    pen.clippedText(ink, item.label, x + 8, y + 0.5, room - 15);
  }
}

export function drawRow(scene: Scene, row: RowBox, top: number): void {
  const { view, pen } = scene;
  const { items } = row;
  const last = view.tickAt(pen.width + 6);
  let free = -Infinity;
  // A mark's label can reach into view from the left.
  const first = Math.max(0, firstAfter(items, view.tickAt(GUTTER)) - 1);
  for (let i = first; i < items.length && items[i]!.from <= last; i++) {
    const item = items[i]!;
    const look = lookOf(item.kind);
    if (view.x(item.to) < free && item.kind !== "death") continue;
    if (!look.bar) drawMark(scene, item, items[i + 1], row, top);
    else if (view.x(item.to) > GUTTER) drawBar(scene, item, look, top, row.height);
    if (view.scale < 1) free = view.x(item.from) + (look.bar ? BAR_SPACING : MARK_SPACING);
  }
}

/** Notches the phase bars where a skill enters a frame, which is not on every tick. */
export function drawFrames({ pen, view, recording }: Scene, lane: Lane, bottom: number): void {
  if (view.scale < FRAME_SCALE) return;
  let before: number | null | undefined;
  for (let tick = Math.floor(view.start); tick <= view.end + 1; tick++) {
    const frame = recording.tick(tick)?.actors.find((actor) => actor.id === lane.id)?.frame;
    if (frame && before && frame !== before)
      pen.rect(`${token("bg")}99`, Math.round(view.x(tick)) - 1, bottom - 3, 1, 3);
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

/** Traces hp as steps, with at most one in every two pixels. */
export function traceHp({ context }: Pen, lane: Lane, { x, from, to, top, height }: Plot): void {
  const first = Math.max(0, firstIndex(lane.hp, (point) => point.tick > from) - 1);
  let right = -Infinity;
  let y = top + height;
  context.beginPath();
  context.moveTo(x(Math.max(from, lane.hp[0]?.tick ?? to)), y);
  for (let i = first; i < lane.hp.length && lane.hp[i]!.tick <= to; i++) {
    const { tick, share } = lane.hp[i]!;
    const left = Math.round(x(Math.max(tick, from)));
    const next = lane.hp[i + 1];
    if (next && x(next.tick) < right + 2) continue;
    context.lineTo(left, y);
    y = Math.round(top + (1 - share) * (height - 1)) + 0.5;
    context.lineTo(left, y);
    right = left;
  }
  context.lineTo(x(to), y);
}

export function drawHp(scene: Scene, lane: Lane, color: string, top: number, height: number): void {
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
}
