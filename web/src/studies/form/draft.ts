/** A study's form as it is typed, and the request that it stands for. */
import { getAt, listOf, objectOf, setAt, toPointer, type Json } from "../../api/json";
import { isByPointer, type RequestField } from "../kinds";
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
  /** What is typed or chosen in each field, by `keyOf`. */
  texts: Record<string, string>;
  rows: Record<string, Setting[]>;
  sides: Sides;
  /** A copied study keeps these, though the form has no place for them. */
  pack?: Json;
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

function settingsOf(values: Json, control: string): Setting[] {
  return Object.entries(objectOf(values)).map(([pointer, value]) => {
    if (control === "ranges") return rangeOf(pointer, value as Record<string, unknown>);
    const list = control === "lists" ? listOf(value) : [value];
    const unit = list.some((each) => typeof each === "number") ? "plain" : undefined;
    return { ...BLANK, pointer, value: list.map(typedValue).join(", "), unit };
  });
}

/** The value that the field at a pointer has now. */
export type Lookup = (pointer: string) => unknown;

export const unitOf = (setting: Setting, now: Lookup) =>
  setting.unit ?? durationOf(now(setting.pointer.trim()))?.unit ?? "plain";

/** The rows of what a study varies are kept under one key, so they outlast a change of kind. */
export const keyOf = (field: RequestField): string =>
  isByPointer(field) && field.required ? "varied" : (field.onlyIn ?? "") + toPointer(field.path);

export const textIn = (draft: StudyDraft, field: RequestField): string =>
  draft.texts[keyOf(field)] ?? "";

export const rowsIn = (draft: StudyDraft, field: RequestField): Setting[] =>
  draft.rows[keyOf(field)] ?? (field.required ? [BLANK] : []);

/** Whether another field has been filled in to take this one's place. */
export const isReplaced = (
  { path }: RequestField,
  fields: RequestField[],
  draft: StudyDraft,
): boolean =>
  fields.some((other) => other.schema["x-excludes"] === path[0] && textIn(draft, other) !== "");

export const hasControl = ({ control, path }: RequestField): boolean =>
  control !== "pack" && path[0] !== "library";

/** A share is typed in percent. */
export const inTypedUnit = ({ schema }: RequestField, value: Json): Json =>
  schema["x-unit"] === "share" ? scaled(Number(value), 100) : value;

const isList = ({ control }: RequestField) => control === "array" || control === "references";

export function draftOf(request: StudyRequest, fields: RequestField[]): StudyDraft {
  const { kind, pack, library } = request;
  const draft: StudyDraft = { kind, texts: {}, rows: {}, sides: FIRST_SIDES, pack, library };
  for (const field of fields.filter(hasControl)) {
    const value = getAt(request, field.path);
    if (value === undefined) continue;
    const typed = (isList(field) ? listOf(value) : [inTypedUnit(field, value)]).map(typedValue);
    if (isByPointer(field)) draft.rows[keyOf(field)] = settingsOf(value, field.control);
    else draft.texts[keyOf(field)] = field.control === "string" ? text(value) : typed.join(", ");
  }
  return draft;
}

/** Gives a typed number its row's unit. Any other value stays as it is. */
type WithUnit = <T>(value: T) => T | string;

function valueOf({ value, high, step }: Setting, control: string, withUnit: WithUnit) {
  if (control === "values") return withUnit(parseValue(value));
  if (control === "lists") return parseList(value).map(withUnit);
  return {
    low: withUnit(Number(value)),
    high: withUnit(Number(high)),
    step: withUnit(optional(step)),
  };
}

function byPointer(settings: Setting[], control: string, now: Lookup) {
  const entries = settings.map((setting) => {
    const unit = unitOf(setting, now);
    const withUnit: WithUnit = (value) =>
      typeof value === "number" && unit !== "plain" ? `${value}${unit}` : value;
    return [setting.pointer.trim(), valueOf(setting, control, withUnit)] as const;
  });
  const twice = entries.find(
    ([pointer], i) => entries.findIndex(([other]) => other === pointer) < i,
  );
  if (twice) throw new Error(`${twice[0]} is given twice.`);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Undefined for a field that is left empty. */
export function valueIn(draft: StudyDraft, field: RequestField): unknown {
  const typed = textIn(draft, field);
  if (typed.trim() === "") return field.required && isList(field) ? [] : undefined;
  if (isList(field)) return parseList(typed);
  if (field.schema["x-unit"] === "share") return scaled(Number(typed), 0.01);
  if (field.control === "integer" || field.control === "number") return Number(typed);
  return field.control === "string" ? typed : parseValue(typed);
}

export function requestOf(draft: StudyDraft, fields: RequestField[], now: Lookup): StudyRequest {
  const { kind, pack, library } = draft;
  let request = { kind, pack, library } as Json;
  for (const field of fields.filter(
    (each) => hasControl(each) && !isReplaced(each, fields, draft),
  )) {
    const value = isByPointer(field)
      ? byPointer(rowsIn(draft, field), field.control, now)
      : valueIn(draft, field);
    request = setAt(request, field.path, value as Json | undefined);
  }
  return request as StudyRequest;
}
