import type { ReactNode } from "react";
import { decisionBehind } from "../playback/decisions";
import { sentence, type Naming } from "../playback/eventViews";
import type { Recording } from "../playback/Recording";
import { nameOf, selectEvent } from "../playback/selection";
import type { FightEvent } from "../playback/types";
import { href, hrefWith } from "../shell/route";
import { capital, count, figure, percent, words } from "../ui/format";
import { CastCause } from "./CastCause";
import { DamageStages } from "./DamageStages";
import { Facts, type Fact } from "./Facts";
import { Odds } from "./Odds";
import "./details.css";

/** Fields that the sentence or the stages already give. */
const SHOWN = ["tick", "type", "actor", "target", "name", "message", "killer", "cast", "hit"];
const SHOWN_BY_TYPE: Record<string, string[]> = {
  damage: [
    "base",
    "part_multiplier",
    "crit_multiplier",
    "raw",
    "amount",
    "absorbed",
    "overkill",
    "hp_lost",
    "influences",
  ],
  decision: ["action", "chance", "choices"],
  skill_start: ["skill", "cause", "input", "policy_entry", "button"],
};
const TITLES: Record<string, string> = { hp: "hp after", point: "Contact", value: "Now" };
const KIND_OF_FIELD: Record<string, string> = {
  skill: "skills",
  buff: "buffs",
  projectile: "projectiles",
  area: "areas",
};
const UNITS: Record<string, string> = { force: " m/s", speed: " m/s", height: " m" };
const IN_TICKS = ["stun", "hitstop", "ticks", "delay"];

function show(field: string, value: unknown): ReactNode {
  if (typeof value === "boolean") return value && "yes";
  if (field === "overheal" && value === 0) return null;
  if (typeof value === "number")
    return IN_TICKS.includes(field)
      ? value > 0 && count(value, "tick")
      : figure(value) + (UNITS[field] ?? "");
  if (typeof value === "string")
    return KIND_OF_FIELD[field] ? <a href={href(KIND_OF_FIELD[field], value)}>{value}</a> : value;
  if (!Array.isArray(value)) return value === null ? null : JSON.stringify(value);
  return typeof value[0] === "number"
    ? (value as number[]).map((n) => figure(n)).join(", ")
    : count(value.length, "point");
}

export function Sentence({ event, name }: { event: FightEvent; name?: Naming }) {
  const { subject, rest } = sentence(event, name);
  return (
    <>
      <bdi className="subject">{subject}</bdi> {rest}
    </>
  );
}

const linkTo = (event: FightEvent, recording: Recording): string =>
  hrefWith({ select: nameOf(recording, selectEvent(recording, event)), tick: null });

function linkToCast(event: FightEvent, recording: Recording): ReactNode {
  const [cast] = recording.ofSameCast(event);
  if (cast?.type !== "skill_start" || cast === event) return null;
  return (
    <a href={linkTo(cast, recording)}>
      <bdi>{cast.skill}</bdi> on tick {cast.tick}
    </a>
  );
}

interface EventDetailsProps {
  event: FightEvent;
  recording: Recording;
  /** The event is listed under its cast, and so needs no link to the cast. */
  underCast: boolean;
}

/** Shows every field of an event, including fields that this page does not know. */
export function EventDetails({ event, recording, underCast }: EventDetailsProps) {
  const shown = [...SHOWN, ...(SHOWN_BY_TYPE[event.type] ?? [])];
  const facts =
    event.type === "unreadable"
      ? Object.entries(event.sent).map(([field, value]): Fact => [field, JSON.stringify(value)])
      : Object.entries(event)
          .filter(([field]) => !shown.includes(field))
          .map(([field, value]): Fact => [
            TITLES[field] ?? capital(words(field)),
            show(field, value),
          ]);
  if (!underCast) facts.unshift(["Cast", linkToCast(event, recording)]);
  const decision =
    event.type === "skill_start" && event.cause === "bot" && decisionBehind(event, recording);
  if (decision)
    facts.push([
      "Decision",
      <a href={linkTo(decision, recording)}>
        On tick {decision.tick}, with a chance of {percent(decision.chance)}
      </a>,
    ]);
  if (event.type === "skill_start")
    facts.unshift(
      ["Cause", <CastCause event={event} recording={recording} />],
      ["Target", event.target],
    );

  return (
    <section className="event-details">
      <h3>
        <span className="grow">
          <Sentence event={event} />
        </span>
        <span className="faint numeric">{event.tick}</span>
      </h3>
      {event.type === "damage" && <DamageStages event={event} />}
      {event.type === "decision" && <Odds decision={event} />}
      <Facts facts={facts} />
    </section>
  );
}
