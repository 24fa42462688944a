/** What to ask the service for, to see a definition of any kind at work. */

import type { Schemas } from "../../api/client";
import {
  freeName,
  getAt,
  listOf,
  objectOf,
  setAt,
  type Json,
  type JsonObject,
} from "../../api/json";
import { definitionsOf, idsOf, type Address } from "../../api/library";
import { homeOf, seating, seatsIn, seatsOfBot } from "../../library/bots";
import type { Format, SpecOf } from "../form/format";

export const DUMMIES = {
  stand: "Dummy stands",
  walk: "Dummy walks",
  guard: "Dummy guards",
  fight: "Dummy fights back",
};

export interface Setup {
  dummy: keyof typeof DUMMIES;
  /** A scenario to run in place of the dummy. */
  scenario?: string | undefined;
  character?: string | undefined;
  distance?: number | undefined;
  /** A character in the dummy's place, and the dodge that it makes. */
  dodger?: string | undefined;
  dodge?: Schemas["PreviewRequest"]["dodge"] | undefined;
}

const FIGURE = { attributes: { hp: 1000 } };

/** A small skill that uses a definition which cannot be cast itself. */
function showcaseOf({ kind, id }: Address, value: JsonObject): JsonObject | undefined {
  const casting = (item: JsonObject) => ({
    startup: 4,
    active: 1,
    recovery: 8,
    timeline: [{ frame: 5, ...item }],
  });
  switch (kind) {
    case "buffs":
      return casting({ type: "buff", buff: id, who: "target" });
    case "projectiles":
      return casting({ type: "projectile", projectile: id, offset: [0, 1.2, 0.4] });
    case "areas":
      return casting({ type: "area", area: id });
    case "clips":
      return { clip: id, drive: "action", root_motion: listOf(value.root).length > 0 };
    default:
      return undefined;
  }
}

/** The attributes and resources that the library's characters have and this one lacks, each as 0.
 * In a fight other characters would bring them, so a definition may read them. */
function missingAttributes(character: JsonObject, library: JsonObject, format: Format): JsonObject {
  const namesOf = (each: Json) =>
    ["attributes", "resources"].flatMap((field) => Object.keys(objectOf(getAt(each, [field]))));
  const builtIn = (format.characters.fields.get("attributes") as SpecOf<"map">).known;
  const own = namesOf(character);
  return Object.fromEntries(
    Object.values(definitionsOf(library, "characters"))
      .flatMap(namesOf)
      .filter((name) => !builtIn.has(name) && !own.includes(name))
      .map((name) => [name, 0]),
  );
}

/** A scenario of one tick, in which a character or a plain figure stands still. */
function standingScenario(
  { kind, id }: Address,
  value: JsonObject,
  library: JsonObject,
  format: Format,
): JsonObject {
  const actor = kind === "characters" ? { id, character: id } : { id: "figure", character: FIGURE };
  const attributes = missingAttributes(kind === "characters" ? value : FIGURE, library, format);
  const field = [...format.scenarios.fields].find(
    ([, spec]) => spec.widget === "reference" && spec.kind === kind,
  );
  return {
    duration: 1,
    actors: [{ ...actor, attributes }],
    ...(field && { [field[0]]: id }),
  };
}

/** Rules and bots show only in a fight, so their preview starts with a scenario of theirs. */
export function firstSetup({ kind, id }: Address, library: JsonObject): Setup {
  if (kind === "bots") return { dummy: "stand", scenario: homeOf(id, library) };
  const hasThem = (scenario: string) => getAt(library, ["scenarios", scenario, "rules"]) === id;
  return {
    dummy: "stand",
    scenario: kind === "rules" ? idsOf(library, "scenarios").find(hasThem) : undefined,
  };
}

/** Whether the definition is tried on a dummy when no scenario is chosen. */
export const usesDummy = (address: Address) =>
  address.kind === "skills" || showcaseOf(address, {}) !== undefined;

/** In a request with a `scenario`, `skill` only names the skill whose frame data is wanted. */
export function previewRequest(
  address: Address,
  value: JsonObject,
  setup: Setup,
  library: JsonObject,
  format: Format,
): Schemas["PreviewRequest"] {
  const { kind, id } = address;
  const pack = { [kind]: { [id]: value } };
  const { scenario, ...dummy } = setup;
  if (kind === "skills")
    return scenario === undefined ? { pack, skill: id, ...dummy } : { pack, skill: id, scenario };
  if (kind === "bots" && scenario !== undefined) {
    const seats = seatsOfBot(id, seatsIn(scenario, library), library);
    return { pack, scenario, overrides: seating(id, seats) };
  }
  if (kind === "scenarios" || scenario !== undefined) return { pack, scenario: scenario ?? id };
  const showcase = showcaseOf(address, value);
  if (!showcase) return { pack, scenario: standingScenario(address, value, library, format) };
  const skill = freeName("preview", (name) => idsOf(library, "skills").includes(name));
  return { pack: setAt(pack, ["skills", skill], showcase) as JsonObject, skill, ...dummy };
}
