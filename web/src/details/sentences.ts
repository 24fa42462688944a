import { textOf } from "../api/json";
import { overkillOf } from "../playback/events";
import type { EventOf, FightEvent } from "../playback/types";
import { brief, count, signed, words } from "../ui/format";

/** How an actor's id is written. */
export type Naming = (actor: string) => string;

const REFUSALS: Record<string, string> = {
  cooldown: "on cooldown",
  cost: "cannot pay",
  range: "out of range",
  condition: "its condition fails",
};
const ENDINGS: Record<string, string> = {
  finished: "finishes",
  cancelled: "cancels",
  interrupted: "is interrupted in",
};

function aside(...remarks: (string | false)[]): string {
  const made = remarks.filter(Boolean);
  return made.length > 0 ? ` (${made.join(", ")})` : "";
}

function hit({ skill, blocked, counter }: EventOf<"hit">, target: string): string {
  const how = skill === null ? "" : ` with ${skill}`;
  return blocked
    ? `attacks${how}, and is blocked by ${target}`
    : `${counter ? "counter-hits" : "hits"} ${target}${how}`;
}

function damage(event: EventOf<"damage">, target: string): string {
  const { amount, crit, absorbed, buff, skill } = event;
  const cause = buff ?? skill;
  const overkill = overkillOf(event);
  const remarks = aside(
    crit && "crit",
    absorbed > 0 && `${brief(absorbed)} shielded`,
    overkill > 0 && `${brief(overkill)} overkill`,
  );
  return `deals ${brief(amount)} to ${target}${remarks}${cause === null ? "" : ` with ${cause}`}`;
}

function heal({ amount, overheal = 0 }: EventOf<"heal">, target: string): string {
  return `heals ${target} for ${brief(amount)}${aside(overheal > 0 && `${brief(overheal)} overheal`)}`;
}

function unreadable({ sent, faults }: EventOf<"unreadable">): string {
  const type = words(textOf(sent.type) ?? "event");
  return faults.length > 0 ? `${type}: cannot be read without ${faults.join(", ")}` : type;
}

/** What the event's actor does, to follow its name. */
function predicate(event: FightEvent, name: Naming): string {
  switch (event.type) {
    case "skill_start":
      return `casts ${event.skill}`;
    case "skill_end":
      return `${ENDINGS[event.reason] ?? "ends"} ${event.skill}`;
    case "cast_refused":
      return `cannot cast ${event.skill}: ${REFUSALS[event.reason] ?? event.reason}`;
    case "phase":
      return `enters ${event.name} of ${event.skill}`;
    case "marker":
      return `reaches the marker ${event.name}`;
    case "sound":
      return `plays the sound ${event.name}`;
    case "particle":
      return `shows the particle ${event.name}`;
    case "loop":
      return `starts pass ${event.pass} of ${event.skill}`;
    case "hold_start":
      return `holds ${event.skill} on frame ${event.frame}`;
    case "hold_end":
      return `ends the hold of ${event.skill}`;
    case "hit":
      return hit(event, name(event.target));
    case "evade":
      return `is evaded by ${name(event.target)}`;
    case "damage":
      return damage(event, name(event.target));
    case "heal":
      return heal(event, name(event.target));
    case "resource":
      return `gets ${signed(event.amount, brief)} ${event.resource}`;
    case "stun_end":
      return "can act again";
    case "buff_start":
      return `gains ${event.buff}`;
    case "buff_refresh":
      return `gains ${event.buff} again (${count(event.stacks, "stack")})`;
    case "buff_end":
      return `loses ${event.buff} (${event.reason})`;
    case "projectile_start":
      return `fires ${event.projectile ?? "a projectile"}`;
    case "projectile_end":
      return `sees ${event.projectile ?? "a projectile"} end (${event.reason})`;
    case "area_start":
      return `places ${event.area ?? "an area"}`;
    case "area_end":
      return `sees ${event.area ?? "an area"} end`;
    case "move_start":
      return `starts to move (${words(event.mode)})`;
    case "move_update":
      return "changes the path of a move";
    case "move_end":
      return `ends a move (${words(event.mode)})`;
    case "move_failed":
      return `fails to move (${words(event.mode)})`;
    case "state":
      return `changes to ${words(event.state)}`;
    case "land":
      return `lands at ${brief(event.speed)} m/s`;
    case "step_up":
      return `steps up ${brief(event.height)} m`;
    case "rebound":
      return `rebounds off the ${event.surface}`;
    case "grab_start":
      return `grabs ${name(event.target)}`;
    case "grab_end":
      return `lets go of ${name(event.target)} (${event.reason})`;
    case "touch":
      return `is touched by ${name(event.target)}`;
    case "summon":
      return `summons ${name(event.target)}`;
    case "death":
      return event.killer === null ? "dies" : `is killed by ${name(event.killer)}`;
    case "warning":
      return event.message;
    case "unreadable":
      return unreadable(event);
  }
}

export function sentence(event: FightEvent, name: Naming = (actor) => actor) {
  const rest = predicate(event, name);
  if (event.type === "warning") return { subject: "Warning:", rest };
  const actor = event.type === "unreadable" ? textOf(event.sent.actor) : event.actor;
  return { subject: actor === undefined ? "" : name(actor), rest };
}
