/** What a mark is called, given all the events that fell on its tick. */
import { brief, signed, words } from "../ui/format";
import type { FightEvent } from "./types";

export function nameBlow(events: FightEvent[]) {
  const hits = events.filter((event) => event.type === "hit");
  const damage = events.reduce((sum, e) => sum + (e.type === "damage" ? e.amount : 0), 0);
  if (events.every((event) => event.type === "evade")) return { kind: "evade", label: "evaded" };
  const blocked = hits.length > 0 && hits.every((hit) => hit.blocked);
  const parts = [
    damage > 0 && brief(damage),
    blocked && "blocked",
    events.some((event) => event.type === "damage" && event.crit) && "crit",
    hits.some((hit) => hit.counter) && "counter",
  ];
  return { kind: blocked ? "blocked" : "hit", label: parts.filter(Boolean).join(" ") };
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
