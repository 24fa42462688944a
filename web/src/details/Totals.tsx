import { overkillOf } from "../playback/events";
import type { EventOf, FightEvent } from "../playback/types";
import { figure } from "../ui/format";
import { Facts, type Fact } from "./Facts";

type Damage = EventOf<"damage">;

function totalOf(blows: Damage[]) {
  const sum = (read: (blow: Damage) => number) => blows.reduce((all, b) => all + read(b), 0);
  const [shielded, overkill] = [sum((blow) => blow.absorbed), sum(overkillOf)];
  const parts = [
    shielded > 0 && `${figure(shielded)} shielded`,
    overkill > 0 && `${figure(overkill)} overkill`,
  ].filter((part) => part !== false);
  return (
    <>
      {figure(sum((blow) => blow.amount))}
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
  for (const event of events) {
    if (event.type !== "damage") continue;
    const pair = `${event.actor} to ${event.target}`;
    if (!pairs.has(pair)) pairs.set(pair, []);
    pairs.get(pair)!.push(event);
  }
  if (pairs.size === 0) return null;
  return (
    <div role="group" aria-label="Damage in all">
      <h4 className="muted">Damage in all</h4>
      <Facts facts={[...pairs].map(([pair, blows]): Fact => [pair, totalOf(blows)])} />
    </div>
  );
}
