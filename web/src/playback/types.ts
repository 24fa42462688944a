/** What a run reports: the API's types, narrowed as docs/events.md allows. */
import type { Schemas } from "../api/client";

export type Vec = [x: number, y: number, z: number];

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

export type Tick = TickState & { events: FightEvent[] };

export type Influence = Schemas["Influence"];

type BySkill = { actor: string; skill: string | null };
type Placed = { actor: string; position: Vec };
type Cue = BySkill & Placed & { name: string; frame: number };
type Buff = { actor: string; source: string; buff: string; stacks: number; instance: number };
type Projectile = BySkill & Placed & { projectile: string | null; instance: number };
type Area = BySkill & Placed & { area: string | null; instance: number };
type Move = BySkill & Placed & { mode: string };
type HpChange = BySkill & {
  target: string;
  cause: string;
  buff?: string;
  amount: number;
  hp: number;
};

interface EventFields {
  skill_start: {
    actor: string;
    skill: string;
    target: string | null;
    cause: "input" | "live" | "policy" | "combo" | "effect";
    input?: number;
    policy_entry?: number;
    button?: string;
  };
  skill_end: BySkill & { reason: "finished" | "cancelled" | "interrupted" };
  cast_refused: BySkill & { reason: string };
  phase: Cue;
  marker: Cue;
  sound: Cue;
  particle: Cue;
  loop: BySkill & { frame: number; pass: number };
  hold_start: BySkill & { frame: number };
  hold_end: BySkill & { frame: number };
  hit: BySkill & {
    target: string;
    part: string | null;
    blocked: boolean;
    counter: boolean;
    stun: number;
    hitstop: number;
    reaction: string | null;
    point: Vec;
    direction: Vec;
    force: number;
    side: string;
  };
  evade: BySkill & { target: string };
  damage: HpChange & {
    crit: boolean;
    base: number;
    part_multiplier: number;
    crit_multiplier: number;
    raw: number;
    absorbed: number;
    hp_lost: number;
    influences: Influence[];
  };
  heal: HpChange;
  resource: { actor: string; resource: string; amount: number; value: number };
  stun_end: { actor: string };
  buff_start: Buff;
  buff_refresh: Buff;
  buff_end: Buff & { reason: string };
  projectile_start: Projectile;
  projectile_end: Projectile & { reason: string };
  area_start: Area;
  area_end: Area;
  move_start: Move & { end: Vec; formula: string };
  move_update: Move & { end: Vec; formula: string };
  move_end: Move;
  move_failed: Move;
  state: Placed & { state: string };
  land: Placed & { speed: number };
  step_up: Placed & { height: number };
  rebound: Placed & { surface: string };
  grab_start: BySkill & { target: string };
  grab_end: BySkill & { target: string; reason: string };
  touch: { actor: string; target: string };
  summon: BySkill & Placed & { target: string; character: string };
  death: { actor: string; killer: string | null };
  warning: { code: string; message: string };
}

export type EventType = keyof EventFields;
export type EventOf<T extends EventType> = { tick: number; type: T } & EventFields[T];
export type FightEvent = { [T in EventType]: EventOf<T> }[EventType];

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
