/** What a form can suggest: the places in the library that a fight is likely to use. */
import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Schemas } from "../../api/client";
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
import { fetchReferences } from "../../api/references";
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

function plainValues(pointer: string, value: Json | undefined): [string, unknown][] {
  if (typeof value !== "object" || value === null)
    return value === undefined ? [] : [[pointer, value]];
  return Object.entries(value)
    .filter(([key]) => !NOT_LOGIC.includes(key))
    .flatMap(([key, inner]) => plainValues(pointer + toPointer([key]), inner));
}

/** The values of the roots, and of every definition that they lead to, by pointer. Numbers come
 * first, as they are what is most often changed, and scenarios' own last. */
export function useSuggestions(
  definitions: JsonObject,
  roots: Root[],
  { pack, library }: StudyDraft,
) {
  const from = roots.filter((root) => getAt(definitions, root)).map(toPointer);
  const { data: reached } = useQuery({
    queryKey: ["library", "reached", from, pack, library],
    queryFn: async () => {
      const references =
        from.length > 0
          ? await fetchReferences({ from, pack: pack as Schemas["Pack"], library })
          : [];
      return [...new Set([...from, ...references.map(({ to }) => to)])];
    },
  });
  return useMemo(() => {
    const rank = ([pointer, value]: [string, unknown]) =>
      2 * Number(pointer.startsWith("/scenarios/")) + Number(typeof value !== "number");
    // Only training changes a bot.
    const tunable = (reached ?? []).filter((at) => !at.startsWith("/bots/"));
    const values = tunable.flatMap((at) => plainValues(at, getAt(definitions, fromPointer(at))));
    return new Map(values.sort((a, b) => rank(a) - rank(b)));
  }, [definitions, reached]);
}

export function teamsOf(library: JsonObject, scenario: string): string[] {
  const actors = listOf(getAt(library, ["scenarios", scenario, "actors"]));
  const teamOf = (actor: Json) => textOf(getAt(actor, ["team"]) ?? getAt(actor, ["id"])) ?? [];
  return [...new Set(actors.flatMap(teamOf))];
}
