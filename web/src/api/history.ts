import { useInfiniteQuery } from "@tanstack/react-query";

const PAGE = 50;

/** A list of what has been run, newest first, a page at a time. */
export function useHistory<Item>(
  key: "simulations" | "studies",
  page: (query: {
    after?: string;
    limit: number;
  }) => Promise<{ items: Item[]; next: string | null }>,
) {
  return useInfiniteQuery({
    queryKey: [key, "list"],
    queryFn: ({ pageParam: after }) => page({ after, limit: PAGE }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
  });
}
