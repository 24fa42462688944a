/** What a form can suggest: the places in the library that a fight is likely to use. */
import { useMemo } from "react";
import {
  fromPointer,
  getAt,
  listOf,
  textOf,
  toPointer,
  type Json,
  type JsonObject,
} from "../../api/json";
import { KINDS, type Kind } from "../../api/kinds";
import { definitionsOf, useLibrary } from "../../api/library";
import type { Lookup, StudyDraft } from "./draft";

export type Root = [kind: Kind, id: string];

const NOT_LOGIC = ["description", "meta", "display", "type", "name", "id", "root", "root_yaw"];

/** The definitions that a study will run on: the library, under a copied study's own pack. */
export function useDefinitionsOf({ pack, library: withLibrary = true }: StudyDraft): JsonObject {
  const library = useLibrary().data;
  return useMemo(() => {
    const layers = [withLibrary ? library : {}, pack].map((layer) => (layer ?? {}) as JsonObject);
    const merged = (kind: Kind) =>
      Object.fromEntries(layers.flatMap((layer) => Object.entries(definitionsOf(layer, kind))));
    return Object.fromEntries(KINDS.map((kind) => [kind, merged(kind)]));
  }, [library, withLibrary, pack]);
}

export const lookupIn =
  (definitions: JsonObject, scenario: string): Lookup =>
  (pointer) => {
    const [first = "", ...rest] = fromPointer(pointer);
    const start = first === "scenario" ? ["scenarios", scenario] : [first];
    return getAt(definitions, [...start, ...rest]);
  };

/** The values of the roots by pointer, and of every definition whose id one of them mentions. */
function valuesFrom(library: JsonObject, roots: Root[]): Map<string, Json> {
  const values = new Map<string, Json>();
  const queue = new Map<string, Json>();

  function enqueue(root: Root): void {
    const definition = getAt(library, root);
    if (definition !== undefined) queue.set(toPointer(root), definition);
  }

  function visit(pointer: string, value: Json): void {
    if (typeof value === "object" && value !== null) {
      for (const [key, inner] of Object.entries(value))
        if (!NOT_LOGIC.includes(key)) visit(pointer + toPointer([key]), inner);
      return;
    }
    values.set(pointer, value);
    if (typeof value === "string")
      for (const kind of KINDS) if (kind !== "scenarios") enqueue([kind, value]);
  }

  roots.forEach(enqueue);
  for (const [pointer, definition] of queue) visit(pointer, definition);
  return values;
}

/** Numbers come first, as they are what is most often changed, and scenarios' own last. */
export function useSuggestions(library: JsonObject, roots: Root[]): Map<string, unknown> {
  const key = JSON.stringify(roots);
  return useMemo(() => {
    const rank = ([pointer, value]: [string, unknown]) =>
      2 * Number(pointer.startsWith("/scenarios/")) + Number(typeof value !== "number");
    const values = [...valuesFrom(library, JSON.parse(key) as Root[])];
    return new Map(values.sort((a, b) => rank(a) - rank(b)));
  }, [library, key]);
}

export function teamsOf(library: JsonObject, scenario: string): string[] {
  const actors = listOf(getAt(library, ["scenarios", scenario, "actors"]));
  const teamOf = (actor: Json) => textOf(getAt(actor, ["team"]) ?? getAt(actor, ["id"])) ?? [];
  return [...new Set(actors.flatMap(teamOf))];
}
