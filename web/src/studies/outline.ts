/** What tells one study from another, in a few words. A part that was too long is the text "…". */
import { getAt, objectOf, textOf, type Json } from "../api/json";
import { KINDS } from "../api/kinds";
import { capital, count, figure, percent } from "../ui/format";
import { fieldsOfKind, isByPointer, type KindOfStudy, type RequestField } from "./kinds";
import type { StudySummary } from "./types";
import { pointerName, valueText } from "./values";

/** The members that a study's title and figures show already. */
const SHOWN_ELSEWHERE = ["scenario", "character", "runs", "target_error", "seed", "library"];

const listed = (value: Json) =>
  Array.isArray(value) ? value.map(valueText).join(", ") : valueText(value);

const range = (value: Json) =>
  textOf(value) ?? ["low", "high"].map((end) => valueText(getAt(value, [end]))).join(" to ");

/** The ids of a pack's definitions, or of a kind its name where the ids were too many. */
function contents(pack: Json): string {
  const names = KINDS.flatMap((kind) => {
    const definitions = getAt(pack, [kind]);
    return typeof definitions === "string" ? kind : Object.keys(objectOf(definitions));
  });
  return names.join(", ") || "a pack";
}

function inWords(field: RequestField, value: Json): string {
  const name = field.label.toLowerCase();
  if (isByPointer(field)) {
    const show =
      field.control === "ranges" ? range : field.control === "lists" ? listed : valueText;
    const each = Object.entries(objectOf(value)).map(
      ([pointer, one]) => `${pointerName(pointer)} ${show(one)}`,
    );
    const all = textOf(value) ?? each.join("; ");
    return field.required || !all ? all : `with ${all}`;
  }
  if (field.control === "pack") return `${name === "pack" ? "with" : name} ${contents(value)}`;
  if (field.schema["x-unit"] === "share") return `${name} ${percent(Number(value))}`;
  return value === true ? name : `${name} ${listed(value)}`;
}

export function titleOf({ kind, scenario, outline }: StudySummary): string {
  const subject = scenario ?? outline.character;
  return capital(kind) + (typeof subject === "string" ? ` · ${subject}` : "");
}

/** What the study varies, sets or lays over the library. */
export function gistOf({ kind, outline }: StudySummary, kinds: KindOfStudy[]): string {
  const parts = fieldsOfKind(kinds, kind).map((field) => {
    const value = getAt(outline as Json, field.path);
    const tells = value !== field.schema["x-default"] && !SHOWN_ELSEWHERE.includes(field.path[0]!);
    return value !== undefined && tells && inWords(field, value);
  });
  return parts.filter(Boolean).join(" · ");
}

/** The study's id, number of runs and seed. */
export function figuresOf({ id, seed, outline: { runs, target_error } }: StudySummary): string {
  const parts = [
    `#${id}`,
    typeof runs === "number" && count(runs, "run"),
    typeof target_error === "number" && `±${figure(target_error * 100)} points`,
    seed !== undefined && `seed ${seed}`,
  ];
  return parts.filter(Boolean).join(" · ");
}
