import { phaseKind } from "./colors";
import { isOfType } from "./events";
import { viewOf } from "./eventViews";
import { addHp, addHpOfEvents } from "./hp";
import { Lane, type Item } from "./Lane";
import type { ActorState, EventOf, FightEvent, Setting, TickState } from "./types";

const FLAGS = ["hitstop", "guarding", "invulnerable", "armor"] as const;
const STUNS = {
  hitstun: "hitstun",
  blockstun: "blockstun",
  reaction: "reaction",
  grab: "grabbed",
  control: "stunned",
};

/** What a flag of the state is called. Armor has its level. */
export const flagText = ({ armor_level = 1 }: ActorState, flag: string): string =>
  flag === "armor" ? `armor ${armor_level}` : flag;

/** Whether an actor has skills. A dummy or a prop has none. */
export const isFighter = (actor: Setting["actors"][number], { characters }: Setting): boolean =>
  !actor.object && (characters[actor.character]?.skills.length ?? 0) > 0;

/** Sorts a fight into a lane for each actor, tick by tick as it arrives. */
export class Lanes {
  readonly all: Lane[] = [];
  private readonly byId = new Map<string, Lane>();

  constructor(setting: Setting) {
    const byTeam = setting.actors.toSorted(
      (a, b) =>
        Number(isFighter(b, setting)) - Number(isFighter(a, setting)) ||
        (a.team ?? "").localeCompare(b.team ?? ""),
    );
    for (const { id, team } of byTeam) this.create(id, team, 0);
  }

  get(id: string | null | undefined): Lane | undefined {
    return this.byId.get(id ?? "");
  }

  /** The item that shows an event, or a new item if no lane shows the event. */
  itemOf(event: FightEvent): Item {
    const actor = "actor" in event ? event.actor : null;
    const shown =
      this.get(actor)?.find(event) ??
      ("target" in event ? this.get(event.target)?.find(event) : undefined);
    const { tick, type } = event;
    return shown ?? { kind: type, label: "", actor, from: tick, to: tick + 1, events: [event] };
  }

  /** Without a `state`, stuns and hp come from the events, and flags and hitboxes are absent. */
  add(tick: number, events: FightEvent[], state: TickState | undefined): void {
    for (const { id, team } of state?.actors ?? [])
      if (!this.get(id)) this.create(id, team ?? null, tick);
    for (const event of events) this.addEvent(event);
    if (state)
      for (const actor of state.actors) addState(this.get(actor.id)!, actor, state, events);
    else for (const lane of this.all) addWithoutState(lane, tick, events);
  }

  private create(id: string, team: string | null, since: number): void {
    const lane = new Lane(id, team, since);
    this.all.push(lane);
    this.byId.set(id, lane);
  }

  private addEvent(event: FightEvent): void {
    if (event.type === "summon" && !this.get(event.target))
      this.create(event.target, this.get(event.actor)?.team ?? null, event.tick);
    if (event.type === "damage" || event.type === "heal")
      this.get(event.target)?.markOn("hp", event.tick).events.push(event);
    const lane = "actor" in event && this.get(event.actor);
    if (!lane) return;
    addToSkill(lane, event);
    viewOf(event).place?.(event, lane);
  }
}

function openPhase(lane: Lane, event: EventOf<"phase">, from: number): void {
  const kind = phaseKind(event.name);
  const parent = lane.opened("skill");
  lane.open("phases", "phase", { kind, label: event.name, from, events: [event], parent });
}

function addToSkill(lane: Lane, event: FightEvent): void {
  const from = event.tick;
  const skill = lane.opened("skill");
  switch (event.type) {
    case "skill_start":
      return lane.begin(event, "skills", "skill", event.skill);
    case "skill_end":
      lane.close("phase", from);
      return lane.end(event, "skill");
    case "phase":
      skill?.events.push(event);
      return openPhase(lane, event, from);
    case "hold_start":
      return void skill?.events.push(event);
    case "hold_end": {
      skill?.events.push(event);
      if (lane.opened("phase")?.kind !== "hold") return;
      lane.end(event, "phase");
      const phase = skill?.events.findLast(isOfType("phase"));
      if (phase) openPhase(lane, phase, from);
    }
  }
}

/** A hold's bar starts on the tick after `hold_start`, when the clock first stands still. */
function addHold(lane: Lane, from: number): void {
  const parent = lane.opened("skill");
  const start = parent?.events.at(-1);
  if (start?.type === "hold_start" && start.tick === from - 1)
    lane.open("phases", "phase", { kind: "hold", label: "hold", from, events: [start], parent });
}

function addWithoutState(lane: Lane, from: number, events: FightEvent[]): void {
  addHpOfEvents(lane, from);
  addHold(lane, from);
  for (const event of events)
    if (event.type === "hit" && event.target === lane.id && (event.stun > 0 || event.reaction)) {
      // No event says where a reaction gives way to the stun.
      const stun = event.stun > 0 && (event.blocked ? "blockstun" : "hitstun");
      const label = [event.reaction && "reaction", stun].filter(Boolean).join(" and ");
      const kind = event.blocked ? "blockstun" : "stun";
      lane.open("status", "stun", { kind, label, from, events: [event] });
    } else if ((event.type === "stun_end" || event.type === "death") && event.actor === lane.id)
      lane.close("stun", from);
}

/** Hp, stuns, flags and hitboxes have no events of their own, so they are read from the state. */
function addState(lane: Lane, actor: ActorState, state: TickState, events: FightEvent[]): void {
  const from = state.tick;
  addHp(lane, from, actor.hp, actor.max_hp);

  const hits = events.filter(isOfType("hit")).filter((hit) => hit.target === lane.id);
  const stunnedAnew = hits.some((hit) => hit.stun > 0);
  if (!actor.stun) lane.close("stun", from);
  else if (stunnedAnew || lane.opened("stun")?.label !== STUNS[actor.stun]) {
    const kind = actor.stun === "blockstun" ? "blockstun" : "stun";
    lane.open("status", "stun", { kind, label: STUNS[actor.stun], from, events: hits });
  }

  addHold(lane, from);
  for (const flag of FLAGS) {
    const label = flagText(actor, flag);
    if (!actor[flag]) lane.close(flag, from);
    else if (lane.opened(flag)?.label !== label) {
      const row = flag === "hitstop" ? "hitstops" : "status";
      lane.open(row, flag, { kind: flag, label, from, events: [] });
    }
  }

  if (!state.hitboxes.some((hitbox) => hitbox.actor === actor.id)) lane.close("hitbox", from);
  else if (!lane.opened("hitbox")) {
    const parent = lane.opened("skill");
    lane.open("hitboxes", "hitbox", { kind: "hitbox", label: "hitbox", from, events: [], parent });
  }
}
