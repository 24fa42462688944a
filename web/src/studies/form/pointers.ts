/** What a form can suggest: the places in the library that a fight is likely to use. */
import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { api, unwrap } from "../../api/client";
import { KINDS, type Kind } from "../../api/kinds";

type Library = Partial<Record<Kind, Record<string, unknown>>>;
export type Root = [kind: Kind, id: string];

const NOT_LOGIC = ["description", "meta", "display", "type", "name", "id", "root", "root_yaw"];

const escape = (step: string) => step.replaceAll("~", "~0").replaceAll("/", "~1");

export function useLibrary(): Library | undefined {
  return useQuery({
    queryKey: ["library", "logic"],
    queryFn: () => unwrap(api.GET("/v1/export", { params: { query: { display: false } } })),
  }).data;
}

/** The values of the roots by pointer, and of every definition whose id one of them mentions. */
function valuesFrom(library: Library, roots: Root[]): Map<string, unknown> {
  const values = new Map<string, unknown>();
  const queue = new Map(roots.map(([kind, id]) => [`/${kind}/${escape(id)}`, library[kind]?.[id]]));

  function visit(pointer: string, value: unknown): void {
    if (typeof value === "object" && value !== null) {
      for (const [key, inner] of Object.entries(value))
        if (!NOT_LOGIC.includes(key)) visit(`${pointer}/${escape(key)}`, inner);
      return;
    }
    if (value !== undefined) values.set(pointer, value);
    if (typeof value !== "string") return;
    for (const kind of KINDS)
      if (kind !== "scenarios" && Object.hasOwn(library[kind] ?? {}, value))
        queue.set(`/${kind}/${escape(value)}`, library[kind]![value]);
  }
  for (const [pointer, definition] of queue) visit(pointer, definition);
  return values;
}

/** Numbers come first, as they are what is most often changed, and scenarios' own last. */
export function useSuggestions(roots: Root[]): Map<string, unknown> {
  const library = useLibrary();
  const key = JSON.stringify(roots);
  return useMemo(() => {
    const rank = ([pointer, value]: [string, unknown]) =>
      2 * Number(pointer.startsWith("/scenarios/")) + Number(typeof value !== "number");
    const values = [...valuesFrom(library ?? {}, JSON.parse(key) as Root[])];
    return new Map(values.sort((a, b) => rank(a) - rank(b)));
  }, [library, key]);
}

export function useTeams(scenario: string): string[] {
  const found = useLibrary()?.scenarios?.[scenario] as
    { actors?: { id: string; team?: string }[] } | undefined;
  return [...new Set(found?.actors?.map(({ id, team }) => team ?? id))];
}
