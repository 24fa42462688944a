/** The words on the stage at one moment: name plates, damage numbers and forecasts. */

import type { Vector3 } from "three";
import { phaseColor } from "../playback/colors";

import { hitsForecastOn } from "../playback/forecasts";
import { flagText } from "../playback/Lanes";
import type { Recording } from "../playback/Recording";
import type { ActorState, EventOf, FightEvent } from "../playback/types";
import { brief, words } from "../ui/format";
import { cssValue } from "../ui/theme";
import type { LabelRequest } from "./labels";

export const FLOAT_SECONDS = 0.9;
export const MOST_FLOATING = 60;

/** The top of the head of each actor that is in the fight. */
type Heads = ReadonlyMap<string, Vector3>;

function statusOf(actor: ActorState, compact: boolean): [text: string, color: string] {
  const marks = (["hitstop", "held", "invulnerable", "armor"] as const)
    .filter((flag) => actor[flag] && !(compact && flag === "hitstop"))
    .map((flag) => flagText(actor, flag));
  const withMarks = (text: string) => [text, ...marks].filter(Boolean).join(" · ");
  const state = actor.state === "idle" ? "" : words(actor.state);
  if (actor.stun) {
    const text = { reaction: state, grab: state, control: "stunned" }[actor.stun as string];
    return [withMarks(text || actor.stun), cssValue(actor.stun === "blockstun" ? "block" : "stun")];
  }
  if (actor.phase !== null)
    return [withMarks(`${actor.phase} ${actor.frame}`), phaseColor(actor.phase)];
  return actor.guarding
    ? [withMarks("guarding"), cssValue("block")]
    : [withMarks(state), cssValue("muted")];
}

export function plateOf(
  actor: ActorState,
  name: string,
  at: Vector3,
  team: string,
  compact: boolean,
  animations: string[],
): LabelRequest {
  const [status, tone] = statusOf(actor, compact);
  const buffs = (actor.buffs ?? []).map(({ buff, stacks }) =>
    stacks > 1 ? `${buff} ×${stacks}` : buff,
  );
  return {
    key: `plate ${actor.id}`,
    className: `plate ${compact ? "compact" : ""} ${actor.state === "dead" ? "dead" : ""}`,
    at,
    essential: true,
    lines: [
      animations.map((name) => `▶ ${name}`).join(" "),
      buffs.join(", "),
      actor.skill ?? "",
      status,
      name,
    ],
    variables: { team, tone, hp: actor.max_hp > 0 ? actor.hp / actor.max_hp : 0 },
  };
}

type Callout = [actor: string, look: string, text: string];

/** The number shown is the hp lost, without what shields took. */
function damageCallout({ target, hp_lost, absorbed, crit }: EventOf<"damage">): Callout {
  const parts = [
    hp_lost > 0 && `−${brief(hp_lost)}${crit ? " crit" : ""}`,
    absorbed > 0 && `${brief(absorbed)} shielded`,
  ];
  return [target, hp_lost > 0 ? "damage" : "note", parts.filter(Boolean).join(", ")];
}

function calloutOf(event: FightEvent): Callout | undefined {
  switch (event.type) {
    case "damage":
      return damageCallout(event);
    case "heal": {
      const gained = event.amount - (event.overheal ?? 0);
      return gained > 0 ? [event.target, "heal", `+${brief(gained)}`] : undefined;
    }
    case "hit":
      if (event.armor === "held" || event.armor === "broken")
        return [event.target, "note", `armor ${event.armor}`];
      return event.blocked ? [event.target, "note", "blocked"] : undefined;
    case "evade":
      return [event.target, "note", "evaded"];
    case "cast_refused":
      return [event.actor, "note", `${event.skill}: ${event.reason}`];
    default:
      return undefined;
  }
}

/** Floating texts rise and fade by the playhead's time, so they are right at any speed. */
export function floatersAt(recording: Recording, position: number, heads: Heads): LabelRequest[] {
  const life = FLOAT_SECONDS * recording.setting.tick_rate;
  const rows = new Map<string, number>();
  return recording
    .eventsBetween(position - life, position)
    .reverse()
    .flatMap((event, index): LabelRequest | [] => {
      const [actor, look, text] = calloutOf(event) ?? [];
      const at = actor === undefined ? undefined : heads.get(actor);
      if (actor === undefined || !at || !text) return [];
      // Older texts make room for newer ones over the same actor.
      const age = (position - event.tick) / life;
      const row = Math.max(2 * age, (rows.get(actor) ?? -1) + 1);
      rows.set(actor, row);
      return {
        key: `floater ${index}`,
        className: `floater ${look}`,
        at,
        lines: [text],
        variables: { age, row },
      };
    })
    .slice(0, MOST_FLOATING);
}

/** For each victim, the next hit that the stream has forecast. */
export function forecastsAt(recording: Recording, tick: number, heads: Heads): LabelRequest[] {
  const coming = [...recording.forecasts.values()]
    .flatMap((forecast) => hitsForecastOn(forecast, tick).filter((hit) => hit.tick > tick))
    .sort((a, b) => b.tick - a.tick);
  return [...new Map(coming.map((hit) => [hit.target, hit])).values()].flatMap((hit) => {
    const at = heads.get(hit.target);
    const text = `${hit.blocked ? "block" : `−${brief(hit.damage)}`} in ${hit.tick - tick}`;
    return at
      ? { key: `forecast ${hit.target}`, className: "forecast-hit", at, lines: [text] }
      : [];
  });
}
