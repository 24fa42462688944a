/** What a value that is added in a form starts as: one that the format accepts. */

import { getAt, listOf, objectOf, without, type Json, type JsonObject } from "../../api/json";
import { idsOf } from "../../api/library";
import { starterOf, STARTER_HIT } from "../../library/starters";
import { fits, resolve, type ObjectSpec, type Spec, type VariantSpec } from "./format";

/** Starters for where the smallest valid value would do nothing, by field or by an item's type. */
const FIELD_STARTERS: JsonObject = {
  radius: 0.6,
  inner: 0.3,
  height: 1.6,
  angle: 90,
  size: [1, 1, 1],
  max: [1, 1, 1],
  hp: 300,
  amount: 10,
  chance: 0.25,
  duration: 10,
  times: 2,
  speed: 2,
  distance: 2,
  attribute: "move_speed",
  resource: "mana",
};
const TYPE_STARTERS: JsonObject = {
  hit: STARTER_HIT,
  hold: { max: 10 },
  hurtbox: { shape: { kind: "capsule", radius: 0.4, height: 1.2, offset: [0, 0.6, 0] } },
  projectile: { offset: [0, 1.2, 0.4] },
  move: { distance: 2 },
  trigger: { on: "struck" },
};

export function starterFor(spec: Spec, library: JsonObject, name = ""): Json {
  const preset = getAt(FIELD_STARTERS, [name]);
  if (preset !== undefined && spec.widget !== "reference" && fits(spec, preset)) return preset;
  switch (spec.widget) {
    case "object":
    case "variant":
      return completed(spec, {}, library);
    case "reference":
      return idsOf(library, spec.kind)[0] ?? (spec.inline ? starterOf(spec.kind, library) : "");
    case "list":
      return Array.from({ length: Math.max(1, spec.fewest) }, () =>
        starterFor(spec.entry, library),
      );
    case "map":
      return Object.fromEntries(
        spec.required.map((key) => [key, starterFor(spec.entry, library, key)]),
      );
    case "vector":
      return spec.axes.map(() => 0);
    case "choice":
    case "choices":
      return spec.options[0] ?? "";
    case "boolean":
      return spec.fallback !== true;
    case "names":
      return ["name"];
    case "text":
    case "actor":
      return "name";
    case "json":
    case "display":
      return {};
    default:
      return spec.sample ?? 1;
  }
}

/** For a character's or an actor's policy: a cast of its newest skill that no entry casts yet. */
export function policyStarter(owner: Json | undefined, library: JsonObject): JsonObject {
  const character = getAt(owner, ["character"]) ?? owner;
  const definition =
    typeof character === "string" ? getAt(library, ["characters", character]) : character;
  const skills = listOf(getAt(definition, ["skills"])).filter((skill) => typeof skill === "string");
  const cast = listOf(getAt(owner, ["policy"])).map((entry) => getAt(entry, ["cast"]));
  const skill = skills.findLast((each) => !cast.includes(each)) ?? skills.at(-1);
  return skill === undefined ? { move: "toward_target" } : { cast: skill };
}

/** The object with a starter for each field that it must have. */
function completed(
  spec: ObjectSpec | VariantSpec,
  object: JsonObject,
  library: JsonObject,
): JsonObject {
  const { choices, own } = resolve(spec, object);
  const open = choices.at(-1);
  if (!own)
    return open && !(open.key in object)
      ? completed(spec, { ...object, [open.key]: [...open.variants.keys()][0]! }, library)
      : object;
  const result = { ...object };
  const ensure = (key: string) => {
    const field = own.fields.get(key);
    if (field && !(key in result)) result[key] = starterFor(field, library, key);
  };
  own.required.forEach(ensure);
  for (const { names } of own.alternatives)
    if (!names.some((name) => name in result)) ensure(names[0]!);
  for (const key of Object.keys(result)) own.needs[key]?.forEach(ensure);
  return result;
}

/** The object with a new field in place of those that it rules out; nothing, if there are none. */
export function withAlternative(
  spec: ObjectSpec,
  object: JsonObject,
  key: string,
  library: JsonObject,
): JsonObject | undefined {
  const rivals = spec.alternatives.flatMap(({ names, exclusive }) =>
    exclusive && names.includes(key) ? names : [],
  );
  const [replaced] = rivals.filter((name) => name !== key && name in object);
  if (replaced === undefined) return undefined;
  const field = spec.fields.get(key)!;
  const dependents = Object.keys(object).filter((name) => spec.needs[name]?.includes(replaced));
  // A frame or a figure carries over, also to a field that the new one needs: `frame` to `from` and `to`.
  const carries =
    ["frame", "expression"].includes(field.widget) &&
    spec.fields.get(replaced)?.widget === field.widget;
  const value = carries ? object[replaced]! : starterFor(field, library, key);
  const added = [key, ...(carries ? (spec.needs[key] ?? []) : [])].map(
    (name) => [name, value] as const,
  );
  return { ...without(object, [replaced, ...dependents]), ...Object.fromEntries(added) };
}

/** The object after one of its choices has changed. It keeps the fields that still apply. */
export function withChoice(
  spec: ObjectSpec | VariantSpec,
  object: JsonObject,
  key: string,
  choice: string,
  library: JsonObject,
): JsonObject {
  const chosen = { ...object, [key]: choice };
  const fields = resolve(spec, chosen).own?.fields;
  const preset = key === "type" ? objectOf(getAt(TYPE_STARTERS, [choice])) : {};
  // A window that becomes an item on one frame stays where it began.
  const moment =
    fields?.has("frame") && !fields.has("from") && object.from !== undefined
      ? { frame: object.from }
      : undefined;
  const entries = Object.entries<Json>({ ...chosen, ...moment, ...preset, ...chosen }).filter(
    ([name, value]) => {
      const field = fields?.get(name);
      return name === key || (field !== undefined && fits(field, value));
    },
  );
  return completed(spec, Object.fromEntries(entries), library);
}
