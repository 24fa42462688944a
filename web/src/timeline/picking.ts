import { firstAfter, type Item } from "../playback/Lane";
import type { Placed } from "./draw";
import { centre } from "./drawRows";
import type { LaneBox, RowBox } from "./layout";
import { lookOf } from "./looks";
import type { Viewport } from "./Viewport";

/** A click this many pixels from an item still takes it. */
const REACH = 7;
const LABEL_REACH = 40;

const filledRows = (layout: LaneBox[]): RowBox[] =>
  layout.flatMap((box) => box.rows).filter((row) => row.items.length > 0);

/** The item of a row that is at a tick, or else the nearest. */
function nearest({ items }: RowBox, tick: number): Item | undefined {
  const index = firstAfter(items, tick);
  const [before, after] = [items[index - 1], items[index]];
  return before && (!after || tick - before.to < after.from - tick) ? before : after;
}

/** The item at a point, where y is the layout's. */
export function itemAt(
  layout: LaneBox[],
  view: Viewport,
  x: number,
  y: number,
): Placed | undefined {
  const row = filledRows(layout).find(({ top, height }) => y >= top - 1 && y <= top + height);
  const item = row && nearest(row, view.tickAt(x));
  if (!item) return undefined;
  if (x >= view.x(item.from) - REACH && x <= view.x(item.to) + REACH) return { item, row };
  const labelled = row.items[firstAfter(row.items, view.tickAt(x)) - 1];
  if (labelled && !lookOf(labelled.kind).bar && x - centre(view, labelled) < LABEL_REACH)
    return { item: labelled, row };
}

export function place(layout: LaneBox[], item: Item | null): Placed | undefined {
  const row =
    item &&
    layout
      .find((box) => box.lane.id === item.actor)
      ?.rows.find(({ items }) => indexIn(items, item) >= 0);
  return row ? { item, row } : undefined;
}

const indexIn = (items: Item[], item: Item): number =>
  items.indexOf(item, Math.max(0, firstAfter(items, item.from - 1)));

/** Where an arrow key leads; with nothing selected, to the first row's item nearest a tick. */
export function neighbour(
  layout: LaneBox[],
  from: Placed | undefined,
  tick: number,
  [across, down]: [number, number],
): Item | undefined {
  if (from && across !== 0) return from.row.items[indexIn(from.row.items, from.item) + across];
  const rows = filledRows(layout);
  const row = rows[from ? rows.indexOf(from.row) + down : 0];
  return row && nearest(row, from?.item.from ?? tick);
}
