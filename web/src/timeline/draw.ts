import { sideColor } from "../playback/colors";
import { itemOn, type Item, type Lane } from "../playback/Lane";
import type { ActorState } from "../playback/types";
import { clamp } from "../ui/clamp";
import { brief, count, figure, words } from "../ui/format";
import { cssValue } from "../ui/theme";
import { centre, drawFrames, drawHp, drawRow, edges, traceHp, type Scene } from "./drawRows";
import type { LaneBox, RowBox } from "./layout";
import { lookOf } from "./looks";
import { GUTTER, RULER } from "./Viewport";

export type Unit = "seconds" | "ticks";

interface LanesScene extends Scene {
  /** The lanes in view. */
  boxes: LaneBox[];
  /** Add this to a layout's y to get the canvas's y. */
  offset: number;
  unit: Unit;
}

export interface Placed {
  item: Item;
  row: RowBox;
}

/** Two ticks, in either order. */
export type Measure = [number, number];

const LABEL_SPACING = 72;

/** The least of 1, 2, 5, 10, 20… that is at least a value. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * [1, 2, 5, 10].find((factor) => power * factor >= value)!;
}

function drawRuler({ pen, view, recording, unit }: LanesScene): void {
  const ticksInUnit = unit === "seconds" ? recording.setting.tick_rate : 1;
  const step = roundUp(Math.max(LABEL_SPACING / view.scale, 1) / ticksInUnit);
  for (let n = Math.floor(view.start / ticksInUnit / step); ; n++) {
    const x = Math.round(view.x(n * step * ticksInUnit));
    if (x > pen.width) break;
    pen.rect(cssValue("raised"), x, RULER, 1, pen.height);
    pen.rect(cssValue("line-strong"), x, 6, 1, RULER - 6);
    pen.text(cssValue("muted"), figure(n * step) + (unit === "seconds" ? " s" : ""), x + 5, 12);
  }
  if (view.scale < 4) return;
  for (let tick = Math.floor(view.start); tick <= view.end; tick++)
    pen.rect(cssValue("line-strong"), Math.round(view.x(tick)), RULER - 5, 1, 4);
}

function drawLane(scene: LanesScene, { lane, rows }: LaneBox): void {
  for (const row of rows) {
    const top = row.top + scene.offset;
    if (top > scene.pen.height || top + row.height < RULER) continue;
    if (row.track === "hp")
      drawHp(scene, lane, row, top, sideColor(scene.recording.setting, lane.team));
    else drawRow(scene, row, top);
    if (row.track === "phases") drawFrames(scene, lane, top + row.height);
  }
}

/** Draws everything that stays still while the playhead moves. */
export function drawContent(scene: LanesScene): void {
  const { pen, boxes, offset } = scene;
  pen.rect(cssValue("surface"), 0, 0, GUTTER, pen.height);
  pen.rect(cssValue("surface"), 0, 0, pen.width, RULER);
  pen.within(GUTTER, 0, () => drawRuler(scene));
  pen.within(GUTTER, RULER, () => boxes.forEach((box) => drawLane(scene, box)));
  pen.rect(cssValue("line"), GUTTER - 1, 0, 1, pen.height);
  pen.rect(cssValue("line"), 0, RULER - 1, pen.width, 1);
  for (const { top, height } of boxes)
    if (top + height + offset > RULER)
      pen.rect(cssValue("line-strong"), 0, top + height + offset - 1, pen.width, 1);
}

function drawOutline(scene: LanesScene, { item, row }: Placed, color: string): void {
  const top = row.top + scene.offset;
  const x = centre(scene.view, item);
  const [left, right] = lookOf(item.kind).bar ? edges(scene, item) : [x - 6, x + 7];
  scene.pen.outline(color, left - 1, top - 1, right - left + 1, row.height + 2);
}

function drawTime({ pen }: Scene, left: number, right: number): void {
  pen.rect(`${cssValue("accent")}14`, left, RULER, right - left, pen.height);
  pen.rect(cssValue("accent"), left, RULER - 3, right - left, 2);
}

/** From the middle of one tick to the middle of another, where marks and the playhead stand. */
function drawMeasure(scene: Scene, [one, other]: Measure): void {
  const { pen, view } = scene;
  const [left, right] = [Math.min(one, other), Math.max(one, other)].map((tick) =>
    Math.round(view.x(tick + 0.5)),
  ) as Measure;
  drawTime(scene, left, right);
  for (const x of [left, right]) pen.rect(cssValue("accent"), x, RULER - 3, 1, pen.height);
  drawTag(scene, count(Math.abs(other - one), "tick"), (left + right) / 2, cssValue("accent"));
}

function drawTag({ pen }: Scene, label: string, x: number, color: string): void {
  const width = pen.measure(label) + 10;
  const left = clamp(x - width / 2, GUTTER, pen.width - width);
  pen.use(color);
  pen.context.beginPath();
  pen.context.roundRect(left, 4, width, 16, 4);
  pen.context.fill();
  pen.text(cssValue("bg"), label, left + 5, 12.5);
}

/** Where the tick has no state, the lane still knows its skill and its hp. */
function readoutsOf(lane: Lane, tick: number, actor: ActorState | undefined) {
  if (!actor) {
    const hp = lane.hpOn(tick);
    const doing = itemOn(lane.tracks.skills[0]!, tick)?.label ?? "";
    return { doing, frame: "", hp: hp ? brief(hp.value) : "" };
  }
  return {
    doing: actor.skill ?? actor.stun ?? words(actor.state),
    frame: actor.skill === null ? "" : `frame ${actor.frame}`,
    hp: `${brief(actor.hp)} / ${brief(actor.max_hp)}`,
  };
}

/** Writes each actor's activity and hp at the playhead under its name. */
function drawReadouts({ pen, recording, boxes, offset }: LanesScene, tick: number): void {
  const actors = recording.tick(tick)?.actors;
  for (const { lane, rows } of boxes) {
    const actor = actors?.find(({ id }) => id === lane.id);
    const { doing, frame, hp } = readoutsOf(lane, tick, actor);
    const middle = (row?: RowBox) => row!.top + row!.height / 2 + offset + 0.5;
    const right = GUTTER - 10 - pen.measure(frame);
    pen.clippedText(cssValue("muted"), doing, 26, middle(rows[1]) + 1, right - 30);
    pen.text(cssValue("muted"), frame, right, middle(rows[1]) + 1);
    pen.text(cssValue("text"), hp, GUTTER - 10 - pen.measure(hp), middle(rows.at(-1)));
  }
}

interface Pointers {
  tick: number;
  selection: Item | undefined;
  measure: Measure | undefined;
  selected: Placed | undefined;
  hovered: Placed | undefined;
}

export function drawOverlay(
  scene: LanesScene,
  { tick, selection, measure, selected, hovered }: Pointers,
): void {
  const { pen, view } = scene;
  pen.within(0, RULER, () => drawReadouts(scene, tick));
  pen.within(GUTTER, RULER, () => {
    if (hovered) drawOutline(scene, hovered, cssValue("faint"));
    if (selected) drawOutline(scene, selected, cssValue("text"));
  });
  pen.within(GUTTER, 0, () => {
    const x = view.x(tick + 0.5);
    if (view.scale >= 4) pen.rect("#ffffff1a", view.x(tick), RULER, view.scale, pen.height);
    pen.rect(cssValue("text"), Math.floor(x), 18, 1, pen.height);
    if (x >= GUTTER && x <= pen.width) drawTag(scene, String(tick), x, cssValue("text"));
    if (measure) drawMeasure(scene, measure);
    else if (selection) drawTime(scene, ...edges(scene, selection));
  });
}

/** Draws the whole fight's hp curves in the overview strip. */
export function drawOverview({ pen, view, recording }: Scene): void {
  const x = (tick: number) => (tick / view.extent) * pen.width;
  for (const lane of recording.lanes.all) {
    if (lane.hp[0]?.tick !== 0 || lane.team === null) continue;
    traceHp(pen, lane, { x, from: 0, to: recording.length, top: 4, height: pen.height - 8 });
    pen.context.strokeStyle = `${sideColor(recording.setting, lane.team)}aa`;
    pen.context.stroke();
  }
}
