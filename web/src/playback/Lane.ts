import { words } from "../ui/format";
import { firstIndex } from "./search";
import type { FightEvent } from "./types";

/** A lane's tracks, from top to bottom. */
export const TRACKS = [
  "skills",
  "phases",
  "hitboxes",
  "hitstops",
  "markers",
  "hits",
  "status",
  "buffs",
  "spawns",
  "motion",
  "steps",
  "cues",
  "hp",
] as const;
export type TrackName = (typeof TRACKS)[number];

/** Something to show and select: a bar over several ticks, or a mark on one tick. */
export interface Item {
  /** The kind, such as "skill", "hitstun" or "marker", chooses how the item is drawn. */
  kind: string;
  label: string;
  actor: string | null;
  from: number;
  /** The first tick after the item, or Infinity while the item lasts. */
  to: number;
  events: FightEvent[];
  /** A measured range has no row, and nor has an event that no row shows. */
  row?: Row;
  /** The skill that a phase, a hold or a hitbox is part of. */
  parent?: Item;
  /** The change of hp, or else the shielded damage. Where labels overlap, the largest is shown. */
  size?: number;
}

/** Items in order of time. None overlap, so a binary search finds those in view. */
export type Row = Item[];

/** The index of the first item that lasts beyond a tick. */
export const firstAfter = (row: Row, tick: number): number =>
  firstIndex(row, (item) => item.to > tick);

/** The item of a row that lasts through a tick. */
export function itemOn(row: Row, tick: number): Item | undefined {
  const item = row[firstAfter(row, tick)];
  return item && item.from <= tick ? item : undefined;
}

/** Everything that one actor did, and that was done to the actor. */
export class Lane {
  readonly tracks = Object.fromEntries(TRACKS.map((name) => [name, [] as Row[]])) as Record<
    TrackName,
    Row[]
  >;
  /** A point for each change of hp or of `most`, the maximum, which events do not report. */
  readonly hp: { tick: number; value: number; most?: number }[] = [];
  /** The most hp that the actor has been seen with. */
  peakHp = 0;
  private readonly lasting = new Map<string, Item>();

  constructor(
    readonly id: string,
    readonly team: string | null,
    /** The tick on which the actor joined the fight. */
    readonly since: number,
  ) {
    this.tracks.skills.push([]);
    this.tracks.phases.push([]);
    this.tracks.hp.push([]);
  }

  opened(key: string): Item | undefined {
    return this.lasting.get(key);
  }

  /** Starts a bar in the first row with room, and ends the last bar with the same key. */
  open(track: TrackName, key: string, start: Omit<Item, "actor" | "to">): void {
    this.close(key, start.from);
    const rows = this.tracks[track];
    let row = rows.find((items) => (items.at(-1)?.to ?? 0) <= start.from);
    if (!row) rows.push((row = []));
    const item = { actor: this.id, to: Infinity, row, ...start };
    row.push(item);
    this.lasting.set(key, item);
  }

  close(key: string, tick: number): void {
    const item = this.lasting.get(key);
    if (item) item.to = tick;
    this.lasting.delete(key);
  }

  /** Starts a bar with an event. The key's first word is the bar's kind. */
  begin(event: FightEvent, track: TrackName, key: string, label: string): void {
    this.open(track, key, { kind: key.split(" ")[0]!, label, from: event.tick, events: [event] });
  }

  end(event: FightEvent, key: string): void {
    this.opened(key)?.events.push(event);
    this.close(key, event.tick);
  }

  /** Gives the track's mark on the latest tick, and makes the mark if there is none. */
  markOn(track: TrackName, from: number): Item {
    const row = (this.tracks[track][0] ??= []);
    if (row.at(-1)?.from !== from)
      row.push({ kind: "", label: "", actor: this.id, from, to: from + 1, events: [], row });
    return row.at(-1)!;
  }

  /** Adds an event to the track's mark on the event's tick. */
  mark(event: FightEvent, track: TrackName, label = words(event.type)): Item {
    const item = this.markOn(track, event.tick);
    item.events.push(event);
    item.kind ||= event.type;
    item.label = item.label ? `${item.label}, ${label}` : label;
    return item;
  }

  /** The latest bar of a kind that is still open. */
  latest(kind: string): Item | undefined {
    return [...this.lasting.values()].findLast((item) => item.kind === kind);
  }

  /** The last change of hp up to a tick. */
  hpOn(tick: number): Lane["hp"][number] | undefined {
    return this.hp[firstIndex(this.hp, (point) => point.tick > tick) - 1];
  }

  /** The height of the hp curve at a point, from 0 to 1. */
  shareOf({ value, most = this.peakHp }: Lane["hp"][number]): number {
    return most > 0 ? value / most : 0;
  }

  /** The first item that shows an event. */
  find(event: FightEvent): Item | undefined {
    for (const row of Object.values(this.tracks).flat())
      for (let i = firstAfter(row, event.tick - 1); row[i] && row[i]!.from <= event.tick; i++)
        if (row[i]!.events.includes(event)) return row[i];
  }
}
