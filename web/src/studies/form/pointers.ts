/** What a form can suggest: the places in the library that a fight is likely to use. */
import { useMemo } from "react";
import { getAt, listOf, textOf, toPointer, type Json, type JsonObject } from "../../api/json";
import { KINDS, type Kind } from "../../api/kinds";
import { useLibrary } from "../../api/library";

export type Root = [kind: Kind, id: string];

const NOT_LOGIC = ["description", "meta", "display", "type", "name", "id", "root", "root_yaw"];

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
export function useSuggestions(roots: Root[]): Map<string, unknown> {
  const library = useLibrary().data;
  const key = JSON.stringify(roots);
  return useMemo(() => {
    const rank = ([pointer, value]: [string, unknown]) =>
      2 * Number(pointer.startsWith("/scenarios/")) + Number(typeof value !== "number");
    const values = [...valuesFrom(library ?? {}, JSON.parse(key) as Root[])];
    return new Map(values.sort((a, b) => rank(a) - rank(b)));
  }, [library, key]);
}

export function useTeams(scenario: string): string[] {
  const actors = listOf(getAt(useLibrary().data, ["scenarios", scenario, "actors"]));
  const teamOf = (actor: Json) => textOf(getAt(actor, ["team"]) ?? getAt(actor, ["id"])) ?? [];
  return [...new Set(actors.flatMap(teamOf))];
}
