import { castOf } from "../playback/events";
import { firstAfter, type Item } from "../playback/Lane";
import type { Recording } from "../playback/Recording";
import type { Selection } from "../playback/selection";
import type { FightEvent } from "../playback/types";
import { href } from "../shell/route";
import { lookOf } from "../timeline/looks";
import { count, figure, seconds } from "../ui/format";
import { useObserved } from "../ui/observable";
import { EventDetails } from "./EventDetails";
import { Facts, type Fact } from "./Facts";
import { Totals } from "./Totals";

const MOST_EVENTS = 40;
/** The types of event by which a cast affects actors. */
const OUTCOMES = ["damage", "heal", "evade", "buff_start", "buff_refresh", "grab_start", "summon"];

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

/** A hit that deals damage is shown by its damage event. */
function isOutcome(event: FightEvent, recording: Recording): boolean {
  return event.type === "hit"
    ? event.blocked || recording.ofSameHit(event).length === 1
    : OUTCOMES.includes(event.type);
}

/** Each damage, followed by its own hit. */
function withHits(events: readonly FightEvent[], recording: Recording): FightEvent[] {
  return [...new Set(events.flatMap((event) => recording.ofSameHit(event).toReversed()))];
}

/** An item's own events and related ones: the hit behind a damage, or all that a cast did. */
function eventsOf(item: Item, chosen: FightEvent | undefined, recording: Recording): FightEvent[] {
  if (item.kind === "range")
    return recording
      .eventsBetween(item.from, item.to - 1)
      .filter((event) => event.type === "damage" || event.type === "heal");
  if (!lookOf(item.kind).bar) return withHits(chosen ? [chosen] : item.events, recording);
  const own = item.events.filter((event) => event.type !== "phase");
  if (item.kind !== "skill") return own;
  const caused = recording.ofSameCast(own[0]!).filter((event) => isOutcome(event, recording));
  return [...own, ...caused].sort((a, b) => a.tick - b.tick);
}

function timeFacts(item: Item, { setting, length }: Recording): Fact[] {
  const ticks = Math.min(item.to, length) - item.from;
  const time = (n: number) => `${count(n, "tick")}, ${seconds(n, setting.tick_rate)}`;
  return [
    ["Ticks", `${item.from} to ${item.from + Math.max(0, ticks - 1)}`],
    item.kind === "range"
      ? ["Apart", time(ticks - 1)]
      : ["Lasts", (item.to === Infinity ? "at least " : "") + time(ticks)],
  ];
}

/** Explains a selection with no event: an empty place, or a mark on an hp row. */
function Eventless({ item }: { item: Item }) {
  return (
    <p className="padded muted">
      {item.kind === "nothing" ? (
        <>This row has nothing on tick {item.from}. ← and → go to what it has.</>
      ) : (
        <>
          On tick {item.from}, the hp of <bdi>{item.actor}</bdi> changes by {item.label} with no
          damage: it pays a skill's cost, or its maximum falls.
        </>
      )}
    </p>
  );
}

/** What a selection in the timeline is, and why it happened. */
export function ItemDetails({
  selection,
  recording,
}: {
  selection: Selection;
  recording: Recording;
}) {
  const item = selection.item.parent ?? selection.item;
  // A cast goes on causing things after its skill has ended.
  useObserved(recording, (r) => r.length);
  const events = eventsOf(item, selection.event, recording);
  const [isRange, isCast] = [item.kind === "range", item.kind === "skill"];
  const lasts = isRange || lookOf(item.kind).bar;
  if (!lasts && events.length === 0) return <Eventless item={item} />;

  return (
    <div className="item-details">
      {lasts && (
        <section className="event-details">
          <h3>
            <span className="subject grow">
              {isCast ? (
                <a href={href("skills", item.label)}>{item.label}</a>
              ) : (
                item.label || "Measured time"
              )}
            </span>
            <bdi className="muted">{item.actor}</bdi>
          </h3>
          <Facts facts={timeFacts(item, recording)} />
          {isCast && <Phases item={selection.item} recording={recording} />}
          <Totals events={events} />
          {isCast && castOf(item.events[0]!) === undefined && (
            <p className="muted">This fight's events do not say what each cast caused.</p>
          )}
        </section>
      )}
      {events.slice(0, MOST_EVENTS).map((event, index) => (
        <EventDetails key={index} event={event} recording={recording} underCast={isCast} />
      ))}
      {events.length > MOST_EVENTS && (
        <p className="padded muted">
          And {figure(events.length - MOST_EVENTS)} more, which the log lists.
        </p>
      )}
    </div>
  );
}
