/** What the details pane shows, and how an address names it. */
import { itemOn, TRACKS, type Item, type Row } from "./Lane";
import type { Recording } from "./Recording";
import type { FightEvent } from "./types";

export interface Selection {
  item: Item;
  /** The moment within the item. The up and down keys keep this tick. */
  tick: number;
  /** The event, if the user chose one of the item's events and not the whole item. */
  event?: FightEvent;
}

export function selectEvent(recording: Recording, event: FightEvent): Selection {
  return { item: recording.lanes.itemOf(event), tick: event.tick, event };
}

/** Selects a row's item on a tick, or the empty place if there is no item. */
export function selectSpot(actor: string | null, row: Row, tick: number): Selection {
  const nothing = { kind: "nothing", label: "", actor, from: tick, to: tick + 1, events: [], row };
  return { item: itemOn(row, tick) ?? nothing, tick };
}

/** The time from one tick to another, with the events of both. */
export function selectRange(one: number, other: number): Selection {
  const [from, last] = [Math.min(one, other), Math.max(one, other)];
  return {
    item: { kind: "range", label: "", actor: null, from, to: last + 1, events: [] },
    tick: from,
  };
}

/** `event.57`, `ticks.12.66`, or a track, its row, a tick and an actor: `buffs.0.30.knight`. */
export function nameOf(recording: Recording, { item, tick, event }: Selection): string {
  if (item.kind === "range") return `ticks.${item.from}.${item.to - 1}`;
  // A bar that starts and ends on one tick covers no tick, so its event names it.
  const named = event ?? (item.to === item.from ? item.events[0] : undefined);
  if (named) return `event.${recording.indexOf(named)}`;
  const { tracks } = recording.lanes.get(item.actor)!;
  const track = TRACKS.find((name) => tracks[name].includes(item.row!))!;
  return `${track}.${tracks[track].indexOf(item.row!)}.${tick}.${item.actor}`;
}

/** Gives null if the named thing has not arrived. */
export function selectNamed(recording: Recording, name: string): Selection | null {
  const [, kind, first, second, actor] = /^(\w+)\.(\d+)(?:\.(\d+))?(?:\.(.+))?$/s.exec(name) ?? [];
  const [index, tick] = [Number(first), Number(second)];
  const event = kind === "event" && recording.events[index];
  if (event) return selectEvent(recording, event);
  if (!(tick < recording.length)) return null;
  if (kind === "ticks") return index <= tick ? selectRange(index, tick) : null;
  const track = TRACKS.find((each) => each === kind);
  const row = track && recording.lanes.get(actor)?.tracks[track][index];
  return row ? selectSpot(actor!, row, tick) : null;
}
