import { firstAfter, type Item } from "../playback/Lane";
import { selectSpot, type Selection } from "../playback/selection";
import type { Placed } from "./draw";
import { centre } from "./drawRows";
import type { LaneBox, RowBox } from "./layout";
import { lookOf } from "./looks";
import type { Viewport } from "./Viewport";

/** A click this many pixels from an item still selects the item. */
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

export const rowAt = (layout: LaneBox[], y: number): RowBox | undefined =>
  filledRows(layout).find(({ top, height }) => y >= top - 1 && y <= top + height);

/** The tick of the row's mark, or of its bar's start or end, that is nearest to x and in reach. */
export function snap({ items }: RowBox, view: Viewport, x: number): number | undefined {
  const index = firstAfter(items, view.tickAt(x));
  const [nearest] = items
    .slice(Math.max(0, index - 1), index + 2)
    .flatMap((item) =>
      lookOf(item.kind).bar
        ? [item.from, item.to].map((tick) => ({ tick, off: Math.abs(view.x(tick) - x) }))
        : { tick: item.from, off: Math.abs(centre(view, item) - x) },
    )
    .sort((a, b) => a.off - b.off);
  return nearest && nearest.off <= REACH ? nearest.tick : undefined;
}

/** The item at a point, where y is the layout's. */
export function itemAt(
  layout: LaneBox[],
  view: Viewport,
  x: number,
  y: number,
): Placed | undefined {
  const row = rowAt(layout, y);
  const item = row && nearest(row, view.tickAt(x));
  if (!item) return undefined;
  if (x >= view.x(item.from) - REACH && x <= view.x(item.to) + REACH) return { item, row };
  const labelled = row.items[firstAfter(row.items, view.tickAt(x)) - 1];
  if (labelled && !lookOf(labelled.kind).bar && x - centre(view, labelled) < LABEL_REACH)
    return { item: labelled, row };
}

export function place(layout: LaneBox[], item: Item | undefined): Placed | undefined {
  const row = layout
    .find((box) => box.lane.id === item?.actor)
    ?.rows.find(({ items }) => items === item?.row);
  return item && row && { item, row };
}

function beside({ item, row: { items } }: Placed, across: number): Item | undefined {
  const index = items.indexOf(item, firstAfter(items, item.from - 1));
  if (index >= 0) return items[index + across];
  return items[firstAfter(items, item.from) - (across < 0 ? 1 : 0)];
}

/** Where an arrow key leads. Up and down keep the tick. With no selection, any key selects the top
 * row. */
export function neighbour(
  layout: LaneBox[],
  from: Placed | undefined,
  tick: number,
  [across, down]: [number, number],
): Selection | undefined {
  if (from && across !== 0) {
    const item = beside(from, across);
    return item && { item, tick: item.from };
  }
  const rows = filledRows(layout);
  const items = rows[from ? rows.indexOf(from.row) + down : 0]?.items;
  return items && selectSpot(items[0]!.actor, items, tick);
}
