import { firstAfter, type Item } from "../playback/Lane";
import type { Recording } from "../playback/Recording";
import type { FightEvent } from "../playback/types";
import { href } from "../shell/route";
import { lookOf } from "../timeline/looks";
import { count, figure, seconds } from "../ui/format";
import { useObserved } from "../ui/observable";
import { EventDetails } from "./EventDetails";
import { Facts, type Fact } from "./Facts";

const MOST_EVENTS = 40;

interface ItemProps {
  item: Item;
  recording: Recording;
}

function phasesOf(skill: Item, recording: Recording): Item[] {
  return (recording.lanes.get(skill.actor)?.tracks.phases ?? [])
    .flatMap((row) => row.slice(firstAfter(row, skill.from - 1), firstAfter(row, skill.to) + 1))
    .filter((phase) => phase.parent === skill && phase.to > phase.from);
}

function Phases({ item, recording }: ItemProps) {
  const skill = item.parent ?? item;
  const frameOn = (tick: number) =>
    recording
      .tick(Math.min(tick, recording.length - 1))
      ?.actors.find(({ id }) => id === skill.actor)?.frame;
  return (
    <table className="stages" aria-label="Phases">
      <tbody>
        {phasesOf(skill, recording).map((phase, index) => {
          const [first, last] = [frameOn(phase.from), frameOn(phase.to - 1)];
          return (
            <tr key={index} aria-current={phase === item || undefined}>
              <th scope="row">
                <i
                  className="swatch"
                  style={{ background: `var(--${lookOf(phase.kind).color})` }}
                />
                {phase.label}
              </th>
              <td className="muted">
                {first != null &&
                  (first === last ? `frame ${first}` : `frames ${first}–${last ?? ""}`)}
              </td>
              <td>{count(Math.min(phase.to, recording.length) - phase.from, "tick")}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

/** An item's own events, with those that explain it: a blow's hit, a skill's damage. */
function eventsOf(item: Item, recording: Recording): FightEvent[] {
  const own = item.events.filter((event) => event.type !== "phase");
  if (item.kind === "skill") {
    const dealt = recording
      .eventsBetween(item.from, item.to)
      .filter(
        (e) =>
          e.type === "damage" &&
          e.actor === item.actor &&
          e.skill === item.label &&
          e.cause !== "buff",
      );
    return [...own, ...dealt].sort((a, b) => a.tick - b.tick);
  }
  if (item.kind === "range")
    return own.filter((event) => event.type === "damage" || event.type === "heal");
  return own.sort((a, b) => Number(b.type === "damage") - Number(a.type === "damage"));
}

function timeFacts(item: Item, { setting, length }: Recording): Fact[] {
  const ticks = Math.min(item.to, length) - item.from;
  const unended = item.to === Infinity ? "at least " : "";
  return [
    ["Ticks", `${item.from} to ${item.from + Math.max(0, ticks - 1)}`],
    ["Lasts", `${unended}${count(ticks, "tick")}, ${seconds(ticks, setting.tick_rate)}`],
  ];
}

function rangeFacts({ events }: Item): Fact[] {
  const dealt = new Map<string, number>();
  for (const event of events)
    if (event.type === "damage")
      dealt.set(event.actor, (dealt.get(event.actor) ?? 0) + event.amount);
  return [...dealt].map(([actor, amount]) => [`${actor} deals`, figure(amount)]);
}

/** What a selection in the timeline is, and why it happened. */
export function ItemDetails({ item: selected, recording }: ItemProps) {
  const item = selected.parent ?? selected;
  useObserved(recording, (r) => (item.to === Infinity ? r.length : item.to));
  const events = eventsOf(item, recording);
  const isRange = item.kind === "range";

  return (
    <div className="item-details">
      {(isRange || lookOf(item.kind).bar) && (
        <section className="event-details">
          <h3>
            <span className="subject grow">
              {item.kind === "skill" ? (
                <a href={href("skills", item.label)}>{item.label}</a>
              ) : (
                item.label || "Selected time"
              )}
            </span>
            <bdi className="muted">{item.actor}</bdi>
          </h3>
          <Facts facts={[...timeFacts(item, recording), ...(isRange ? rangeFacts(item) : [])]} />
          {item.kind === "skill" && <Phases item={selected} recording={recording} />}
        </section>
      )}
      {events.slice(0, MOST_EVENTS).map((event, index) => (
        <EventDetails key={index} event={event} recording={recording} />
      ))}
      {events.length > MOST_EVENTS && (
        <p className="padded muted">
          And {figure(events.length - MOST_EVENTS)} more, which the log lists.
        </p>
      )}
    </div>
  );
}
