/** What the viewer does with each type of event: its sentence, its groups and its place in a lane. */
import { textOf } from "../api/json";
import { brief, count, signed, words } from "../ui/format";
import { actionInWords } from "./decisions";
import { isOfType, overkillOf } from "./events";
import type { Lane } from "./Lane";
import type { EventOf, EventType, FightEvent } from "./types";

/** The log's filters. "All" has every event. */
export const GROUPS = ["Main", "All", "Damage", "Skills", "Buffs", "Motion", "Decisions"] as const;
export type Group = (typeof GROUPS)[number];

/** How an actor's id is written. */
export type Naming = (actor: string) => string;

interface EventView<Event> {
  /** What the event's actor does, as the words that follow the actor's name. */
  says(event: Event, name: Naming): string;
  groups?: Group[];
  /** Adds the event to its actor's lane. timeline/looks.ts says how each kind of item is drawn. */
  place?(event: Event, lane: Lane): unknown;
}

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

const ARMOR_OUTCOMES = { held: "holds", broken: "breaks", bypassed: "is bypassed before commit" };

function hit(event: EventOf<"hit">, name: Naming): string {
  const { target, skill, attack, blocked, counter, armor, armor_level } = event;
  const remark = aside(armor !== undefined && `armor ${armor_level} ${ARMOR_OUTCOMES[armor]}`);
  const how = skill === null ? "" : ` with ${skill}`;
  if (attack === false) return `reaches ${name(target)}${how}, which is no attack`;
  return blocked
    ? `attacks${how}, and is blocked by ${name(target)}`
    : `${counter ? "counter-hits" : "hits"} ${name(target)}${how}${remark}`;
}

function damage(event: EventOf<"damage">, name: Naming): string {
  const { target, amount, crit, absorbed, buff, skill } = event;
  const cause = buff ?? skill;
  const overkill = overkillOf(event);
  const remarks = aside(
    crit && "crit",
    absorbed > 0 && `${brief(absorbed)} shielded`,
    overkill > 0 && `${brief(overkill)} overkill`,
  );
  return `deals ${brief(amount)} to ${name(target)}${remarks}${cause === null ? "" : ` with ${cause}`}`;
}

function heal({ target, amount, overheal = 0 }: EventOf<"heal">, name: Naming): string {
  return `heals ${name(target)} for ${brief(amount)}${aside(overheal > 0 && `${brief(overheal)} overheal`)}`;
}

function unreadable({ sent, faults }: EventOf<"unreadable">): string {
  const type = words(textOf(sent.type) ?? "event");
  return faults.length > 0 ? `${type}: cannot be read without ${faults.join(", ")}` : type;
}

/** An actor's hits, damage and evaded hits on one tick share one mark. */
function markHit(event: FightEvent, lane: Lane): void {
  const mark = lane.mark(event, "hits");
  const hits = mark.events.filter(isOfType("hit"));
  const damages = mark.events.filter(isOfType("damage"));
  const total = damages.reduce((sum, { amount }) => sum + amount, 0);
  const evaded = hits.length + damages.length === 0;
  const blocked = hits.length > 0 && hits.every((each) => each.blocked);
  const parts = [
    evaded && "evaded",
    total > 0 && brief(total),
    blocked && "blocked",
    damages.some(({ crit }) => crit) && "crit",
    hits.some(({ counter }) => counter) && "counter",
    hits.some(({ armor }) => armor === "broken")
      ? "armor break"
      : hits.some(({ armor }) => armor === "held") && "on armor",
  ];
  mark.kind = evaded ? "evade" : blocked ? "blocked" : "hit";
  mark.label = parts.filter(Boolean).join(" ");
}

function placeBuff(event: EventOf<"buff_start">, lane: Lane): void {
  const label = event.stacks > 1 ? `${event.buff} ×${event.stacks}` : event.buff;
  const last = lane.opened(`buff ${event.instance}`);
  if (last?.label === label) last.events.push(event);
  else lane.begin(event, "buffs", `buff ${event.instance}`, label);
}

function placeState(event: EventOf<"state">, lane: Lane): void {
  if (event.state === "idle" || event.state === "dead") lane.end(event, "state");
  else lane.begin(event, "motion", "state", words(event.state));
}

const markCue = (event: EventOf<"sound" | "cue_end">, lane: Lane) =>
  lane.mark(event, "cues", event.name);
const markStep = (event: FightEvent, lane: Lane) => lane.mark(event, "steps");

const VIEWS: { [Type in EventType]: EventView<EventOf<Type>> } = {
  skill_start: { says: (e) => `casts ${e.skill}`, groups: ["Main", "Skills"] },
  skill_end: { says: (e) => `${ENDINGS[e.reason] ?? "ends"} ${e.skill}`, groups: ["Skills"] },
  cast_refused: {
    says: (e) => `cannot cast ${e.skill}: ${REFUSALS[e.reason] ?? e.reason}`,
    groups: ["Main", "Skills"],
    place: (e, lane) => lane.mark(e, "markers", `${e.skill} refused`),
  },
  phase: { says: (e) => `enters ${e.name} of ${e.skill}`, groups: ["Skills"] },
  marker: {
    says: (e) => `reaches the marker ${e.name}`,
    groups: ["Skills"],
    place: (e, lane) => lane.mark(e, "markers", e.name),
  },
  loop: {
    says: (e) => `starts pass ${e.pass} of ${e.skill}`,
    groups: ["Skills"],
    place: (e, lane) => lane.mark(e, "markers", `pass ${e.pass}`),
  },
  hold_start: { says: (e) => `holds ${e.skill} on frame ${e.frame}`, groups: ["Skills"] },
  hold_end: { says: (e) => `ends the hold of ${e.skill}`, groups: ["Skills"] },
  sound: { says: (e) => `plays the sound ${e.name}`, place: markCue },
  particle: { says: (e) => `shows the particle ${e.name}`, place: markCue },
  cue_end: { says: (e) => `stops the ${e.cue} ${e.name} early`, place: markCue },
  // A bot decides up to 20 times a second, so its decisions are not drawn, nor listed by default.
  decision: { says: (e) => `chooses to ${actionInWords(e.action)}`, groups: ["Decisions"] },
  hit: { says: hit, groups: ["Main"], place: markHit },
  evade: { says: (e, name) => `is evaded by ${name(e.target)}`, groups: ["Main"], place: markHit },
  // A buff's pulses show on its bearer's hp alone.
  damage: {
    says: damage,
    groups: ["Main", "Damage"],
    place: (e, lane) => e.cause !== "buff" && markHit(e, lane),
  },
  heal: { says: heal, groups: ["Main", "Damage"] },
  resource: {
    says: (e) => `gets ${signed(e.amount, brief)} ${e.resource}`,
    place: (e, lane) => lane.mark(e, "cues", `${signed(e.amount, brief)} ${e.resource}`),
  },
  stun_end: { says: () => "can act again" },
  buff_start: { says: (e) => `gains ${e.buff}`, groups: ["Main", "Buffs"], place: placeBuff },
  buff_refresh: {
    says: (e) => `gains ${e.buff} again (${count(e.stacks, "stack")})`,
    groups: ["Buffs"],
    place: placeBuff,
  },
  buff_end: {
    says: (e) => `loses ${e.buff} (${e.reason})`,
    groups: ["Buffs"],
    place: (e, lane) => lane.end(e, `buff ${e.instance}`),
  },
  projectile_start: {
    says: (e) => `fires ${e.projectile ?? "a projectile"}`,
    place: (e, lane) =>
      lane.begin(e, "spawns", `projectile ${e.instance}`, e.projectile ?? e.skill ?? "projectile"),
  },
  projectile_end: {
    says: (e) => `sees ${e.projectile ?? "a projectile"} end (${e.reason})`,
    place: (e, lane) => lane.end(e, `projectile ${e.instance}`),
  },
  area_start: {
    says: (e) => `places ${e.area ?? "an area"}`,
    place: (e, lane) => lane.begin(e, "spawns", `area ${e.instance}`, e.area ?? e.skill ?? "area"),
  },
  area_end: {
    says: (e) => `sees ${e.area ?? "an area"} end`,
    place: (e, lane) => lane.end(e, `area ${e.instance}`),
  },
  move_start: {
    says: (e) => `starts to move (${words(e.mode)})`,
    groups: ["Motion"],
    place: (e, lane) => lane.begin(e, "motion", `move ${e.mode}`, words(e.mode)),
  },
  move_update: {
    says: () => "changes the path of a move",
    groups: ["Motion"],
    place: (e, lane) => lane.latest("move")?.events.push(e),
  },
  move_end: {
    says: (e) => `ends a move (${words(e.mode)})`,
    groups: ["Motion"],
    place: (e, lane) => lane.end(e, `move ${e.mode}`),
  },
  move_failed: {
    says: (e) => `fails to move (${words(e.mode)})`,
    groups: ["Motion"],
    place: markStep,
  },
  state: { says: (e) => `changes to ${words(e.state)}`, groups: ["Motion"], place: placeState },
  land: { says: (e) => `lands at ${brief(e.speed)} m/s`, groups: ["Motion"], place: markStep },
  step_up: { says: (e) => `steps up ${brief(e.height)} m`, groups: ["Motion"], place: markStep },
  rebound: { says: (e) => `rebounds off the ${e.surface}`, groups: ["Motion"], place: markStep },
  grab_start: {
    says: (e, name) => `grabs ${name(e.target)}`,
    groups: ["Main"],
    place: (e, lane) => lane.begin(e, "status", "grab", `holds ${e.target}`),
  },
  grab_end: {
    says: (e, name) => `lets go of ${name(e.target)} (${e.reason})`,
    place: (e, lane) => lane.end(e, "grab"),
  },
  touch: {
    says: (e, name) => `is touched by ${name(e.target)}`,
    groups: ["Motion"],
    place: markStep,
  },
  summon: {
    says: (e, name) => `summons ${name(e.target)}`,
    groups: ["Main"],
    place: (e, lane) => lane.mark(e, "cues", `summons ${e.target}`),
  },
  death: {
    says: (e, name) => (e.killer === null ? "dies" : `is killed by ${name(e.killer)}`),
    groups: ["Main", "Damage"],
    place: (e, lane) => lane.markOn("hp", e.tick).events.push(e),
  },
  warning: {
    says: (e, name) => {
      if (e.actor === undefined || e.goal === undefined) return e.message;
      const goal = e.target === undefined ? `[${e.goal.join(", ")}]` : name(e.target);
      return `No path leads ${name(e.actor)} to ${goal}. It goes as near as it can.`;
    },
    groups: ["Main"],
  },
  unreadable: { says: unreadable },
};

export const viewOf = (event: FightEvent): EventView<FightEvent> => VIEWS[event.type];

/** An unreadable event is listed with the type that it claims to have. */
export function isInGroup(event: FightEvent, group: Group): boolean {
  const type = event.type === "unreadable" ? event.sent.type : event.type;
  return group === "All" || (VIEWS[type as EventType]?.groups?.includes(group) ?? false);
}

export function sentence(event: FightEvent, name: Naming = (actor) => actor) {
  const rest = viewOf(event).says(event, name);
  if (event.type === "warning") return { subject: "Warning:", rest };
  const actor = event.type === "unreadable" ? textOf(event.sent.actor) : event.actor;
  return { subject: actor === undefined ? "" : name(actor), rest };
}
