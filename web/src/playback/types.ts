/** What a run reports: the API's types, narrowed as docs/events.md allows. */
import type { Schemas } from "../api/client";
import type { Vec } from "./events";

export type { EventOf, EventType, FightEvent, Influence, Vec } from "./events";

/** Every list of numbers in a tick or a setting is a vector. */
type WithVectors<T> = T extends number[]
  ? Vec
  : T extends object
    ? { [Key in keyof T]: WithVectors<T[Key]> }
    : T;

export type LocalShape = WithVectors<Schemas["Shape"]>;
export type WorldShape = WithVectors<Schemas["Shape"]> & { center: Vec; yaw: number };

export type Hurtbox = WithVectors<Schemas["Hurtbox"]>;

export type ActorState = WithVectors<Schemas["ActorState"]>;

/** Everything in a `tick` message but its events. */
export interface TickState {
  tick: number;
  actors: ActorState[];
  projectiles: WithVectors<Schemas["ProjectileState"]>[];
  areas: { instance: number; actor: string; area: string | null; shape: WorldShape }[];
  hitboxes: { actor: string; skill: string; item: number; shape: WorldShape }[];
}

/** As it is sent: its events have yet to be read. */
export type Tick = TickState & { events: unknown[] };

export interface Solid {
  /** Water has none. */
  kind?: string;
  min?: Vec;
  max?: Vec;
  rises?: string;
  heights?: number[][];
  climbable?: boolean;
}

export type CharacterSetting = WithVectors<Schemas["SettingCharacter"]>;

export interface Setting extends Omit<Schemas["Setting"], "arena" | "characters"> {
  characters: Record<string, CharacterSetting>;
  arena: { ground: boolean; solids: Solid[]; water: Solid[] };
}

export type Result = Schemas["Result"];

export type ForecastMessage = Schemas["ForecastMessage" | "CorrectionMessage"];
