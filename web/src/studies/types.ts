/** Studies' results, as docs/balancing.md describes them. A null is a part with no runs yet. */
import type { Schemas } from "../api/client";
import type { FightEvent } from "../playback/types";

export type Study = Schemas["Study"];
export type StudyKind = Schemas["StudyKind"];
export type StudyRequest = Schemas["StudyRequest"];
export type Rate = Schemas["Rate"];

export interface Notable {
  run: number;
  seed: number;
  ticks: number;
  winner: string | null;
}

export interface Source {
  kind: "skill" | "buff" | "triggers";
  id: string | null;
  damage: number;
  healing: number;
  casts: number;
  hits: number;
  whiffs: number;
  blocks: number;
}

export interface ActorResult {
  team: string | null;
  survival_rate: Rate;
  hp_left: { mean: number; histogram: number[] };
  damage_dealt: number;
  damage_taken: number;
  healing: number;
  sources: Source[];
  buff_uptime: Record<string, number>;
  control_uptime: Record<string, number>;
  policy: { entry: number; action: string; taken: number }[];
}

export interface Batch {
  point: number;
  runs: number;
  digest: string;
  win_rate: Record<string, Rate>;
  draw_rate: Rate;
  ticks: Record<"mean" | "min" | "p5" | "p25" | "p50" | "p75" | "p95" | "max", number> & {
    histogram: { from: number; width: number; counts: number[] };
  };
  notable: Record<"shortest" | "median" | "longest" | "upset", Notable | null>;
  actors?: Record<string, ActorResult>;
}

export interface Compare {
  base: Batch | null;
  variant: Batch | null;
  difference: Record<string, Rate> | null;
  changed_runs: number;
}

export interface Sweep {
  vary: Record<string, unknown[]>;
  points: { values: Record<string, unknown>; result: Batch | null }[];
}

export interface Tune {
  goal: { team: string; win_rate: number };
  reached: boolean | null;
  message: string | null;
  values: Record<string, number> | null;
  result: Batch | null;
  probes: { values: Record<string, number>; runs: number; win_rate: Rate | null }[];
}

export interface Matrix {
  characters: string[];
  teams: string[];
  pairs: { characters: [string, string]; result: Batch | null }[];
  grid: (Rate | null)[][];
  overall: Record<string, Rate | null>;
}

export interface Change<T> {
  old?: T;
  new?: T;
}

export interface ScenarioDiff extends Change<Batch | null> {
  id: string;
  affected: boolean;
  error?: string;
  tick_rate?: number;
  difference?: Record<string, Rate> | null;
  changed_runs?: number;
  first_difference?:
    (Change<FightEvent | null> & { run: number; seed: number; tick: number }) | null;
}

export interface Diff {
  definitions: {
    kind: string;
    id: string;
    change: "added" | "removed" | "changed";
    fields?: (Change<unknown> & { pointer: string })[];
  }[];
  frame_data: { skill: string; changes: Record<string, Change<number | null>> }[];
  scenarios: ScenarioDiff[];
}

type Replayable = { scenario: Schemas["Definition"] };

export interface Combos {
  character: string;
  opponent: string;
  corner: boolean;
  pack: Schemas["Pack"];
  not_opening: string[];
  exhaustive: boolean;
  tries: number;
  max_length: number;
  max_tries: number;
  combos: (Replayable & { skills: string[]; hits: number; damage: number })[];
  infinites: (Replayable & { skills: string[]; loop: string[] })[];
  on_block: {
    skill: string;
    advantage: number | null;
    punishes: (Replayable & { skill: string; damage: number })[];
  }[];
}

export interface ResultOf {
  batch: Batch;
  compare: Compare;
  sweep: Sweep;
  tune: Tune;
  matrix: Matrix;
  diff: Diff;
  combos: Combos;
}

export interface Repeated {
  reaction_times: { reaction_time: string | number; result: unknown }[];
}
