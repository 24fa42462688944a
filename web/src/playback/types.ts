/** Short names for the API's types of what a run reports. */
import type { Schemas } from "../api/client";
import type { JsonObject } from "../api/json";

export type Shape = Schemas["Shape"];
export type ActorState = Schemas["ActorState"];
export type Setting = Schemas["Setting"];
export type CharacterSetting = Schemas["SettingCharacter"];
export type Solid = Schemas["Solid"];
export type Result = Schemas["Result"];
export type Tick = Schemas["TickMessage"];
export type TickState = Omit<Tick, "events">;

/** In an unreadable event, `faults` names the fields that are missing or wrong. */
export type FightEvent =
  Schemas["Event"] | { tick: number; type: "unreadable"; sent: JsonObject; faults: string[] };
export type EventType = FightEvent["type"];

/** The events that share their fields with a type of event. */
export type EventOf<Type extends EventType, Event = FightEvent> = Event extends { type: infer Own }
  ? Type extends Own
    ? Event
    : never
  : never;
