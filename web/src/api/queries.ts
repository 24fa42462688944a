import { QueryClient } from "@tanstack/react-query";

/**
 * The cache of what the service has said. A key starts with "library", "simulations" or "studies",
 * and the feed marks those stale when they change, so nothing polls.
 */
export const queries = new QueryClient({
  defaultOptions: {
    // The service is often on this machine, so the browser's idea of being offline says nothing.
    queries: { retry: false, refetchOnWindowFocus: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

/** Loads anew all that starts with `key`. */
export async function refreshQueries(key: string): Promise<void> {
  const filter = { queryKey: [key] };
  // Invalidating only joins a first load that is under way, whose answer may be from before.
  const loading = queries.isFetching({ ...filter, predicate: ({ state }) => !state.dataUpdatedAt });
  await queries.invalidateQueries(filter);
  if (loading) await queries.invalidateQueries(filter);
}
