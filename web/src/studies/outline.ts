/** What tells one study from another, in a few words. A part that was too long is the text "…". */
import { getAt, listOf, numberOf, objectOf, textOf, type Json } from "../api/json";
import { KINDS } from "../api/kinds";
import { count, figure, percent } from "../ui/format";
import type { StudySummary } from "./types";
import { pointerName, valueText } from "./values";

const listed = (values: Json[]) => values.map(valueText).join(", ");

function settings(values: Json | undefined, show: (value: Json) => string = valueText): string {
  const each = Object.entries(objectOf(values)).map(
    ([pointer, value]) => `${pointerName(pointer)} ${show(value)}`,
  );
  return textOf(values) ?? each.join("; ");
}

function choices(values: Json): string {
  if (Array.isArray(values)) return listed(values);
  return (
    textOf(values) ?? ["low", "high"].map((end) => valueText(getAt(values, [end]))).join(" to ")
  );
}

/** The ids of a pack's definitions, or of a kind its name where the ids were too many. */
function contents(pack: Json | undefined): string {
  const names = KINDS.flatMap((kind) => {
    const definitions = getAt(pack, [kind]);
    return typeof definitions === "string" ? kind : Object.keys(objectOf(definitions));
  });
  return names.join(", ") || "a pack";
}

/** What the study varies, sets or lays over the library. */
export function gistOf({ outline }: StudySummary): string {
  const request = objectOf(outline as Json);
  const { variant, vary, goal, characters, opponent, rules, overrides, pack } = request;
  const [team, rate] = [textOf(getAt(goal, ["team"])), numberOf(getAt(goal, ["win_rate"]))];
  const times = listed(listOf(request.reaction_times));
  const parts = [
    settings(variant),
    settings(vary, choices),
    rate !== undefined && `${team} to win ${percent(rate)}`,
    textOf(characters) ?? listed(listOf(characters)),
    opponent !== undefined && `on ${valueText(opponent)}`,
    request.corner === true && "in the corner",
    typeof rules === "string" && `under ${rules}`,
    request.old !== undefined && `old: ${contents(request.old)}`,
    request.new !== undefined && `new: ${contents(request.new)}`,
    settings(overrides) && `with ${settings(overrides)}`,
    pack !== undefined && `with ${contents(pack)}`,
    times && `at ${times}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Its id, its size and its seed. */
export function figuresOf({ id, seed, outline: { runs, target_error } }: StudySummary): string {
  const parts = [
    `#${id}`,
    typeof runs === "number" && count(runs, "run"),
    typeof target_error === "number" && `±${figure(target_error * 100)} points`,
    seed !== undefined && `seed ${seed}`,
  ];
  return parts.filter(Boolean).join(" · ");
}
