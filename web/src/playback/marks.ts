/** What a mark is called, given all the events that fell on its tick. */
import { brief, signed, words } from "../ui/format";
import type { FightEvent } from "./types";

function total(events: FightEvent[], type: "damage" | "heal"): number {
  return events.reduce((sum, event) => sum + (event.type === type ? event.amount : 0), 0);
}

export function nameBlow(events: FightEvent[]) {
  const hits = events.filter((event) => event.type === "hit");
  const damage = total(events, "damage");
  if (hits.length === 0 && damage === 0) return { kind: "evade", label: "evaded" };
  const blocked = hits.length > 0 && hits.every((hit) => hit.blocked);
  const parts = [
    damage > 0 && brief(damage),
    blocked && "blocked",
    events.some((event) => event.type === "damage" && event.crit) && "crit",
    hits.some((hit) => hit.counter) && "counter",
  ];
  return { kind: blocked ? "blocked" : "hit", label: parts.filter(Boolean).join(" ") };
}

export function nameHpChange(events: FightEvent[]) {
  if (events.some((event) => event.type === "death"))
    return { kind: "death", label: "dies", size: Infinity };
  const change = total(events, "heal") - total(events, "damage");
  return {
    kind: change > 0 ? "heal" : "damage",
    label: signed(change, brief),
    size: Math.abs(change),
  };
}

function nameOf(event: FightEvent): string {
  switch (event.type) {
    case "marker":
    case "sound":
    case "particle":
      return event.name;
    case "loop":
      return `pass ${event.pass}`;
    case "cast_refused":
      return `${event.skill} refused`;
    case "resource":
      return `${signed(event.amount, brief)} ${event.resource}`;
    case "summon":
      return `summons ${event.target}`;
    case "move_failed":
      return "move failed";
    default:
      return words(event.type);
  }
}

export function nameEach(events: FightEvent[]) {
  return { kind: events[0]!.type, label: events.map(nameOf).join(", ") };
}
