import { isOfType, overkillOf } from "../playback/events";
import type { EventOf, FightEvent } from "../playback/types";
import { cached } from "../ui/cached";
import { figure } from "../ui/format";
import { Facts, type Fact } from "./Facts";

type Damage = EventOf<"damage">;

function totalOf(damages: Damage[]) {
  const sum = (read: (damage: Damage) => number) => damages.reduce((all, d) => all + read(d), 0);
  const [shielded, overkill] = [sum((damage) => damage.absorbed), sum(overkillOf)];
  const parts = [
    shielded > 0 && `${figure(shielded)} shielded`,
    overkill > 0 && `${figure(overkill)} overkill`,
  ].filter((part) => part !== false);
  return (
    <>
      {figure(sum((damage) => damage.amount))}
      {parts.map((part) => (
        <div key={part} className="faint">
          {part}
        </div>
      ))}
    </>
  );
}

/** The damage among some events, added up for each dealer and victim. */
export function Totals({ events }: { events: readonly FightEvent[] }) {
  const pairs = new Map<string, Damage[]>();
  for (const event of events.filter(isOfType("damage")))
    cached(pairs, `${event.actor} to ${event.target}`, () => []).push(event);
  if (pairs.size === 0) return null;
  return (
    <div role="group" aria-label="Damage in all">
      <h4 className="muted">Damage in all</h4>
      <Facts facts={[...pairs].map(([pair, damages]): Fact => [pair, totalOf(damages)])} />
    </div>
  );
}
