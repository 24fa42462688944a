/** A study's form as it is typed, and the request that it stands for. */
import { valueText } from "../studies";
import type { StudyKind, StudyRequest } from "../types";
import { parseList, parseValue, typedValue } from "./values";

export interface Setting {
  pointer: string;
  /** A value, a sweep's list, or the low end of a range to tune in. */
  value: string;
  high: string;
  step: string;
}

export interface StudyDraft {
  kind: StudyKind;
  scenario: string;
  stop: "runs" | "target_error";
  runs: string;
  /** In percentage points. */
  error: string;
  seed: string;
  reactionTimes: string;
  varied: Setting[];
  overrides: Setting[];
  team: string;
  /** In percent. */
  winRate: string;
  characters: string[];
  character: string;
  opponent: string;
  rules: string;
  corner: boolean;
  maxLength: string;
  maxTries: string;
  pack?: StudyRequest["pack"];
}

export const BLANK: Setting = { pointer: "", value: "", high: "", step: "" };

const text = (value: unknown) => (value === undefined ? "" : valueText(value));
const optional = (typed: string) => (typed === "" ? undefined : Number(typed));
const scaled = (value: number, by: number) => Number((value * by).toPrecision(12));

function settingsOf(values: Record<string, unknown> = {}, kind?: StudyKind): Setting[] {
  return Object.entries(values).map(([pointer, value]) => {
    if (kind === "sweep")
      return { ...BLANK, pointer, value: (value as unknown[]).map(typedValue).join(", ") };
    if (kind !== "tune") return { ...BLANK, pointer, value: typedValue(value) };
    const { low, high, step } = value as Record<string, number>;
    return { pointer, value: text(low), high: text(high), step: text(step) };
  });
}

/** The form has no place for whole packs or inline definitions. */
export const canEdit = ({ kind, scenario, rules }: StudyRequest): boolean =>
  kind !== "diff" && typeof scenario !== "object" && typeof rules !== "object";

export function draftOf(request: StudyRequest): StudyDraft {
  const varied = settingsOf(request.variant ?? request.vary, request.kind);
  return {
    kind: request.kind ?? "batch",
    scenario: text(request.scenario),
    stop: request.target_error === undefined ? "runs" : "target_error",
    runs: text(request.runs ?? (request.kind === "diff" ? 1000 : 5000)),
    error: text(scaled(request.target_error ?? 0.01, 100)),
    seed: text(request.seed),
    reactionTimes: request.reaction_times?.join(", ") ?? "",
    varied: varied.length > 0 ? varied : [BLANK],
    overrides: settingsOf(request.overrides),
    team: request.goal?.team ?? "",
    winRate: text(scaled(request.goal?.win_rate ?? 0.5, 100)),
    characters: request.characters ?? [],
    character: text(request.character),
    opponent: text(request.opponent),
    rules: text(request.rules),
    corner: request.corner ?? false,
    maxLength: text(request.max_length),
    maxTries: text(request.max_tries),
    pack: request.pack,
  };
}

function byPointer<T>(settings: Setting[], read: (setting: Setting) => T): Record<string, T> {
  const entries = settings.map((setting) => [setting.pointer.trim(), read(setting)] as const);
  const twice = entries.find(
    ([pointer], i) => entries.findIndex(([other]) => other === pointer) < i,
  );
  if (twice) throw new Error(`${twice[0]} is given twice.`);
  return Object.fromEntries(entries);
}

function particulars(draft: StudyDraft): Partial<StudyRequest> {
  switch (draft.kind) {
    case "compare":
      return { variant: byPointer(draft.varied, ({ value }) => parseValue(value)) };
    case "sweep":
      return { vary: byPointer(draft.varied, ({ value }) => parseList(value)) };
    case "tune":
      return {
        vary: byPointer(draft.varied, (s) => ({
          low: Number(s.value),
          high: Number(s.high),
          step: optional(s.step),
        })),
        goal: { team: draft.team, win_rate: scaled(Number(draft.winRate), 0.01) },
      };
    case "matrix":
      return { characters: draft.characters };
    default:
      return {};
  }
}

export function requestOf(draft: StudyDraft): StudyRequest {
  const { kind, pack } = draft;
  const overrides =
    draft.overrides.length > 0
      ? byPointer(draft.overrides, ({ value }) => parseValue(value))
      : undefined;
  if (kind === "combos")
    return {
      kind,
      pack,
      overrides,
      character: draft.character,
      opponent: draft.opponent || undefined,
      rules: draft.rules || undefined,
      corner: draft.corner,
      max_length: optional(draft.maxLength),
      max_tries: optional(draft.maxTries),
    };

  const size =
    draft.stop === "runs"
      ? { runs: Number(draft.runs) }
      : { target_error: scaled(Number(draft.error), 0.01) };
  const common = { kind, ...size, seed: optional(draft.seed) };
  if (kind === "diff") return common;
  const times = parseList(draft.reactionTimes) as (string | number)[];
  const reaction_times = times.length > 0 ? times : undefined;
  return {
    ...common,
    scenario: draft.scenario,
    pack,
    overrides,
    reaction_times,
    ...particulars(draft),
  };
}
