/** Reads the pack that a simulation ran with. Such a pack has one scenario. */
import { getAt, listOf, objectOf, type Json, type JsonObject } from "../api/json";

export const scenarioOf = (pack: JsonObject): JsonObject =>
  objectOf(Object.values(objectOf(pack.scenarios))[0]);

/** The definition that a field gives, whether by its id or inline. */
export const definitionOf = (pack: JsonObject, kind: string, given: Json | undefined): JsonObject =>
  objectOf(typeof given === "string" ? getAt(pack, [kind, given]) : given);

/** The scenario's actors and its arena's. */
export function actorsOf(pack: JsonObject): JsonObject[] {
  const scenario = scenarioOf(pack);
  const arena = definitionOf(pack, "arenas", scenario.arena);
  return [...listOf(scenario.actors), ...listOf(arena.objects)].map(objectOf);
}
