/** What to ask the service for, to see a definition of any kind at work. */

import type { Schemas } from "../../api/client";
import { freeName, listOf, setAt, type JsonObject } from "../../api/json";
import { idsOf, type Address } from "../../api/library";

export const DUMMIES = { stand: "Dummy stands", guard: "Dummy guards", fight: "Dummy fights back" };

export interface Setup {
  dummy: keyof typeof DUMMIES;
  /** In place of the dummy. */
  scenario?: string | undefined;
  character?: string | undefined;
  distance?: number | undefined;
}

const FIGURE = { attributes: { hp: 1000 } };

/** A skill that shows off what cannot be cast itself. */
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

/** A scenario in which it only stands there. */
function stillOf({ kind, id }: Address): JsonObject {
  const actor = kind === "characters" ? { id, character: id } : { id: "figure", character: FIGURE };
  return {
    duration: 1,
    actors: [actor],
    ...(kind !== "characters" && { [kind === "arenas" ? "arena" : kind]: id }),
  };
}

/** Whether it is tried on a dummy when no scenario is chosen. */
export const usesDummy = (address: Address) =>
  address.kind === "skills" || showcaseOf(address, {}) !== undefined;

/** With a `scenario`, `skill` is only the one whose frame data is wanted. */
export function previewRequest(
  address: Address,
  value: JsonObject,
  setup: Setup,
  library: JsonObject,
): Schemas["PreviewRequest"] {
  const { kind, id } = address;
  const pack = { [kind]: { [id]: value } };
  const { scenario, ...dummy } = setup;
  if (kind === "skills")
    return scenario === undefined ? { pack, skill: id, ...dummy } : { pack, skill: id, scenario };
  if (kind === "scenarios" || scenario !== undefined) return { pack, scenario: scenario ?? id };
  const showcase = showcaseOf(address, value);
  if (!showcase) return { pack, scenario: stillOf(address) };
  const skill = freeName("preview", (name) => idsOf(library, "skills").includes(name));
  return { pack: setAt(pack, ["skills", skill], showcase) as JsonObject, skill, ...dummy };
}
