import type { EventOf, FightEvent } from "../playback/types";
import { brief, count, signed, words } from "../ui/format";

const REFUSALS: Record<string, string> = {
  cooldown: "on cooldown",
  cost: "cannot pay",
  range: "out of range",
  condition: "its condition fails",
};

function hit({ target, skill, blocked, counter }: EventOf<"hit">): string {
  const how = skill === null ? "" : ` with ${skill}`;
  return blocked
    ? `is blocked by ${target}${how}`
    : `${counter ? "counter-hits" : "hits"} ${target}${how}`;
}

function damage({ amount, target, crit, buff, skill }: EventOf<"damage">): string {
  const cause = buff ?? skill;
  return `deals ${brief(amount)} to ${target}${crit ? " (crit)" : ""}${cause === null ? "" : ` with ${cause}`}`;
}

/** What the event's actor does, to follow its name. */
function predicate(event: FightEvent): string {
  switch (event.type) {
    case "skill_start":
      return `casts ${event.skill}`;
    case "skill_end":
      return {
        finished: `finishes ${event.skill}`,
        cancelled: `cancels ${event.skill}`,
        interrupted: `is interrupted in ${event.skill}`,
      }[event.reason];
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
      return hit(event);
    case "evade":
      return `is evaded by ${event.target}`;
    case "damage":
      return damage(event);
    case "heal":
      return `heals ${event.target} for ${brief(event.amount)}`;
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
      return `changes the path of a move (${words(event.mode)})`;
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
      return `grabs ${event.target}`;
    case "grab_end":
      return `lets go of ${event.target} (${event.reason})`;
    case "touch":
      return `is touched by ${event.target}`;
    case "summon":
      return `summons ${event.target}`;
    case "death":
      return event.killer === null ? "dies" : `is killed by ${event.killer}`;
    case "warning":
      return event.message;
  }
}

export function sentence(event: FightEvent): { subject: string; rest: string } {
  const subject = event.type === "warning" ? "Warning:" : (event.actor ?? "The arena");
  // A newer service may send types that are not known here.
  return { subject, rest: predicate(event) ?? words(event.type) };
}
