import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { api, unwrap, type Schemas } from "../api/client";
import { useHistory } from "../api/history";
import type { JsonObject } from "../api/json";
import { queries } from "../api/queries";
import { href, navigate } from "../shell/route";
import { Value } from "../ui/observable";

export type Simulation = Schemas["Simulation"];

/** The simulations that this page has just started, which are watched as they arrive. */
export const justStarted = new Set<string>();

/** What the Run button runs: the last scenario that was picked or opened. */
export const chosenScenario = new Value<string | null>(null);

export const isRunning = ({ result, error }: Simulation): boolean => !result && error === undefined;

export const titleOf = (simulation: Simulation): string => simulation.scenario ?? "Inline scenario";

export function outcomeOf(result: Schemas["Result"]): string {
  if (result.winner !== null) return `${result.winner} wins`;
  return result.reason === "timeout" ? "No winner" : "Draw";
}

export function useSimulations() {
  return useHistory("simulations", (query) =>
    unwrap(api.GET("/v1/simulations", { params: { query } })),
  );
}

export function useSimulation(id: string) {
  return useQuery({
    queryKey: ["simulations", "one", id],
    queryFn: () => unwrap(api.GET("/v1/simulations/{id}", { params: { path: { id } } })),
  });
}

/** A finished simulation's definitions never change, so the feed need not refresh them. */
export function useUsedPack({ id, created_at, result }: Simulation) {
  const params = { path: { id } };
  return useQuery({
    queryKey: ["used pack", id, created_at, result !== null],
    queryFn: () => unwrap(api.GET("/v1/simulations/{id}/pack", { params })) as Promise<JsonObject>,
    // The key changes when a live fight ends, and the page keeps the pack that it has meanwhile.
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
}

/** The service's rules version. The feed reloads this query after each restart. */
export function useRulesVersion() {
  return useQuery({
    queryKey: ["service"],
    queryFn: async () => (await unwrap(api.GET("/healthz"))).rules_version,
    staleTime: Infinity,
  });
}

/** Runs a simulation and opens it, unless the user has left the page meanwhile. The simulation
 * opens playing from its start, or paused on `tick`. */
export function useRun(tick?: number) {
  const run = useMutation({
    mutationFn: (body: Schemas["SimulationRequest"]) =>
      unwrap(api.POST("/v1/simulations", { body })),
  });
  function open(simulation: Simulation) {
    if (tick === undefined) justStarted.add(simulation.id);
    queries.setQueryData(["simulations", "one", simulation.id], simulation);
    navigate(href("simulations", simulation.id, tick === undefined ? {} : { tick: String(tick) }));
  }
  return {
    ...run,
    start(body: Schemas["SimulationRequest"]) {
      if (!run.isPending) run.mutate(body, { onSuccess: open });
    },
  };
}
