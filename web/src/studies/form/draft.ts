/** A study's form as it is typed, and the request that it stands for. */
import type { StudyKind, StudyRequest } from "../types";
import { durationOf, inOneUnit, valueText, type Duration } from "../values";
import { parseList, parseValue, typedValue } from "./typing";
import { FIRST_SIDES, type Sides } from "./sides";

export interface Setting {
  pointer: string;
  /** A value, a sweep's list, or the low end of a range to tune in. */
  value: string;
  high: string;
  step: string;
  /** What a typed number counts. Where none is chosen, it is the unit that the field has now. */
  unit?: Duration["unit"] | "plain";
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
  /** An id or inline rules, as JSON. Empty for those of the character's scenarios. */
  rules: string;
  corner: boolean;
  maxLength: string;
  maxTries: string;
  sides: Sides;
  pack?: StudyRequest["pack"];
  library?: boolean;
}

export const BLANK: Setting = { pointer: "", value: "", high: "", step: "" };

const text = (value: unknown) => (value === undefined ? "" : valueText(value));
const optional = (typed: string) => (typed === "" ? undefined : Number(typed));
const scaled = (value: number, by: number) => Number((value * by).toPrecision(12));

function rangeOf(pointer: string, { low, high, step }: Record<string, unknown>): Setting {
  const given = step === undefined ? [low, high] : [low, high, step];
  const durations = inOneUnit(given);
  const [from, to, by] = durations?.amounts ?? given;
  const unit = durations?.unit ?? "plain";
  return { pointer, value: text(from), high: text(to), step: text(by), unit };
}

function settingsOf(values: Record<string, unknown> = {}, kind?: StudyKind): Setting[] {
  return Object.entries(values).map(([pointer, value]) => {
    if (kind === "tune") return rangeOf(pointer, value as Record<string, unknown>);
    const list = kind === "sweep" ? (value as unknown[]) : [value];
    const unit = list.some((each) => typeof each === "number") ? "plain" : undefined;
    return { ...BLANK, pointer, value: list.map(typedValue).join(", "), unit };
  });
}

/** The value that the field at a pointer has now. */
export type Lookup = (pointer: string) => unknown;

export const unitOf = (setting: Setting, now: Lookup) =>
  setting.unit ?? durationOf(now(setting.pointer.trim()))?.unit ?? "plain";

/** The form has no place for whole packs or an inline scenario. */
export const canEdit = ({ kind, scenario }: StudyRequest): boolean =>
  kind !== "diff" && typeof scenario !== "object";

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
    rules: request.rules === undefined ? "" : JSON.stringify(request.rules),
    corner: request.corner ?? false,
    maxLength: text(request.max_length),
    maxTries: text(request.max_tries),
    sides: FIRST_SIDES,
    pack: request.pack,
    library: request.library,
  };
}

/** Gives a typed number its row's unit. Any other value stays as it is. */
type WithUnit = <T>(value: T) => T | string;

function byPointer<T>(
  settings: Setting[],
  now: Lookup,
  read: (setting: Setting, withUnit: WithUnit) => T,
): Record<string, T> {
  const entries = settings.map((setting) => {
    const unit = unitOf(setting, now);
    const withUnit: WithUnit = (value) =>
      typeof value === "number" && unit !== "plain" ? `${value}${unit}` : value;
    return [setting.pointer.trim(), read(setting, withUnit)] as const;
  });
  const twice = entries.find(
    ([pointer], i) => entries.findIndex(([other]) => other === pointer) < i,
  );
  if (twice) throw new Error(`${twice[0]} is given twice.`);
  return Object.fromEntries(entries);
}

const oneValue = ({ value }: Setting, withUnit: WithUnit) => withUnit(parseValue(value));

function particulars(draft: StudyDraft, now: Lookup): Partial<StudyRequest> {
  switch (draft.kind) {
    case "compare":
      return { variant: byPointer(draft.varied, now, oneValue) };
    case "sweep":
      return {
        vary: byPointer(draft.varied, now, ({ value }, withUnit) => parseList(value).map(withUnit)),
      };
    case "tune":
      return {
        vary: byPointer(draft.varied, now, ({ value, high, step }, withUnit) => ({
          low: withUnit(Number(value)),
          high: withUnit(Number(high)),
          step: withUnit(optional(step)),
        })),
        goal: { team: draft.team, win_rate: scaled(Number(draft.winRate), 0.01) },
      };
    case "matrix":
      return { characters: draft.characters };
    default:
      return {};
  }
}

export function requestOf(draft: StudyDraft, now: Lookup): StudyRequest {
  const { kind, pack, library } = draft;
  const overrides =
    draft.overrides.length > 0 ? byPointer(draft.overrides, now, oneValue) : undefined;
  if (kind === "combos")
    return {
      kind,
      pack,
      library,
      overrides,
      character: draft.character,
      opponent: draft.opponent || undefined,
      rules: draft.rules ? (JSON.parse(draft.rules) as StudyRequest["rules"]) : undefined,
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
    library,
    overrides,
    reaction_times,
    ...particulars(draft, now),
  };
}
