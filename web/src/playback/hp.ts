/** A lane's hp: the curve, and a mark on each tick with a change of hp or shielded damage. */
import { clamp } from "../ui/clamp";
import { brief, signed } from "../ui/format";
import { itemOn, type Item, type Lane } from "./Lane";

function labelMark(mark: Item, change: number): void {
  const shielded = mark.events.reduce((sum, e) => sum + (e.type === "damage" ? e.absorbed : 0), 0);
  const dies = mark.events.some((event) => event.type === "death");
  const changed = Math.abs(change) >= 0.0005;
  const parts = [changed && signed(change, brief), shielded > 0 && `${brief(shielded)} shielded`];
  mark.kind = dies ? "death" : !changed ? "shielded" : change > 0 ? "heal" : "damage";
  mark.label = [...parts, dies && "dies"].filter(Boolean).join(", ");
  mark.size = dies ? Infinity : changed ? Math.abs(change) : shielded;
}

/** Marks follow the curve, so a cost in hp gets a mark although it has no event. */
export function addHp(lane: Lane, tick: number, value: number, most: number): void {
  const last = lane.hp.at(-1);
  if (last?.value !== value || last.most !== most) lane.hp.push({ tick, value, most });
  const mark = itemOn(lane.tracks.hp[0]!, tick);
  const change = value - (last?.value ?? hpBefore(mark) ?? value);
  if (mark || change !== 0) labelMark(lane.markOn("hp", tick), change);
}

/** An actor starts at full hp, so only damage can be its first change. */
function hpBefore(mark: Item | undefined): number | undefined {
  const first = mark?.events.find((event) => event.type === "damage" || event.type === "heal");
  return first && first.hp + (first.type === "damage" ? first.hp_lost : 0);
}

function addPoint(lane: Lane, tick: number, value: number): void {
  lane.hp.push({ tick, value });
  lane.peakHp = Math.max(lane.peakHp, value);
}

/** Builds the curve from events alone, so the curve misses changes that have no event. */
export function addHpOfEvents(lane: Lane, tick: number): void {
  const mark = itemOn(lane.tracks.hp[0]!, tick);
  if (!mark) return;
  const start = hpBefore(mark);
  if (lane.hp.length === 0 && start !== undefined) addPoint(lane, lane.since, start);
  let value = lane.hp.at(-1)?.value ?? 0;
  let change = 0;
  for (const event of mark.events) {
    if (event.type === "damage") change -= event.hp_lost;
    if (event.type === "heal") change += clamp(event.hp - value, 0, event.amount);
    value = "hp" in event ? event.hp : 0;
  }
  addPoint(lane, tick, value);
  labelMark(mark, change);
}
