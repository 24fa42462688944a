import { queryOptions, useQuery } from "@tanstack/react-query";
import { api, everyPage, unwrap } from "./client";
import type { Kind } from "./kinds";

const FIRST = "duel";

function entriesOf(kind: Kind) {
  return queryOptions({
    queryKey: ["library", "entries", kind],
    queryFn: () =>
      everyPage((query) => unwrap(api.GET("/v1/{kind}", { params: { path: { kind }, query } }))),
  });
}

/** The library's entries of one kind, kept up to date. */
export const useDefinitions = (kind: Kind) => useQuery(entriesOf(kind));

/** The library's scenarios, with the one that a newcomer should see at the front. */
export function useScenarios() {
  return useQuery({
    ...entriesOf("scenarios"),
    select: (all) => all.toSorted((a, b) => Number(b.id === FIRST) - Number(a.id === FIRST)),
  });
}
