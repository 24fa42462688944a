/** What a run reports, as docs/events.md describes it. */

export type Vec = [x: number, y: number, z: number];

interface ShapeSize {
  kind: "sphere" | "box" | "capsule" | "sector" | "ring";
  radius?: number;
  inner?: number;
  height?: number;
  angle?: number;
  size?: Vec;
  axis?: string;
}
export type LocalShape = ShapeSize & { offset?: Vec };
export type WorldShape = ShapeSize & { center: Vec; yaw: number };

export interface Hurtbox {
  part: string;
  multiplier: number;
  shape: LocalShape;
}

export interface ActorState {
  id: string;
  position: Vec;
  yaw: number;
  hp: number;
  max_hp: number;
  skill: string | null;
  frame: number | null;
  phase: string | null;
  state: string;
  stun?: "hitstun" | "blockstun" | "reaction" | "grab" | "control";
  hitstop?: true;
  guarding?: true;
  airborne?: true;
  held?: true;
  invulnerable?: true;
  armor?: true;
  resources?: Record<string, number>;
  buffs?: { buff: string; stacks: number }[];
  clips?: { clip: string; time: number; weight: number; layer: "full" | "upper" }[];
  hurtboxes?: Hurtbox[];
  character?: string;
  team?: string;
}

/** Everything in a `tick` message but its events. */
export interface TickState {
  tick: number;
  actors: ActorState[];
  projectiles: {
    instance: number;
    actor: string;
    projectile: string | null;
    position: Vec;
    radius: number;
  }[];
  areas: { instance: number; actor: string; area: string | null; shape: WorldShape }[];
  hitboxes: { actor: string; skill: string; item: number; shape: WorldShape }[];
}

export type Tick = TickState & { events: FightEvent[] };

export interface Influence {
  actor: string;
  buff?: string;
  skill?: string;
  attribute?: string;
  add?: number;
  percent?: number;
  multiply?: number;
  set?: number;
  absorbed?: number;
}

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
  kind: string;
  min?: Vec;
  max?: Vec;
  [field: string]: unknown;
}

export interface CharacterSetting {
  radius: number;
  height: number;
  hurtboxes: Hurtbox[];
  skills: { id: string; buttons: string[] }[];
}

export interface Setting {
  tick_rate: number;
  duration: number;
  arena: { ground: boolean; solids: Solid[]; water: { min: Vec; max: Vec }[] };
  actors: { id: string; character: string; team: string; object: boolean }[];
  characters: Record<string, CharacterSetting>;
}

export interface Result {
  ticks: number;
  winner: string | null;
  reason: string;
  hash: string;
  actors: Record<
    string,
    { hp: number; position: Vec; yaw: number; damage_dealt: number; damage_taken: number }
  >;
}

/** Any message of a stream, such as a forecast, before its type is looked at. */
export interface StreamMessage {
  type: string;
  [field: string]: unknown;
}
