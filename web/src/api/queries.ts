import { QueryClient } from "@tanstack/react-query";

/**
 * The cache of what the service has said. A key starts with "library", "simulations" or "studies",
 * and the feed marks those stale when they change, so nothing polls.
 */
export const queries = new QueryClient({
  defaultOptions: {
    // The service is often on this machine, so it can answer while the browser is offline.
    queries: { retry: false, refetchOnWindowFocus: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});

/** Reloads every query whose key starts with `key`. */
export async function refreshQueries(key: string): Promise<void> {
  const filter = { queryKey: [key] };
  // Invalidating does not restart a first load, whose answer may predate the change.
  const loading = queries.isFetching({ ...filter, predicate: ({ state }) => !state.dataUpdatedAt });
  await queries.invalidateQueries(filter);
  if (loading) await queries.invalidateQueries(filter);
}
