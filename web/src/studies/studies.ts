import { useMutation, useQuery } from "@tanstack/react-query";
import { api, unwrap, unwrapExactly, type Schemas } from "../api/client";
import { useHistory } from "../api/history";
import { href, navigate } from "../shell/route";
import type { Study, StudyRequest, StudySummary } from "./types";

export function useStudies() {
  return useHistory("studies", (query) => unwrap(api.GET("/v1/studies", { params: { query } })));
}

export const isOver = ({ state }: { state: string }): boolean =>
  state !== "queued" && state !== "running";

export function useStudy(id: string) {
  return useQuery({
    queryKey: ["studies", "one", id],
    queryFn: () =>
      unwrapExactly<Study>(
        api.GET("/v1/studies/{id}", { params: { path: { id } }, parseAs: "text" }),
      ),
    // One that is over never changes, however much the feed says of others.
    staleTime: ({ state }) => (state.data && isOver(state.data) ? "static" : 0),
  });
}

export const postStudy = (body: StudyRequest) =>
  unwrap(api.POST("/v1/studies", { body: body as Schemas["StudyRequest"] }));

/** Starts a study and opens it, unless the person has gone elsewhere meanwhile. */
export function useStart(post: () => Promise<StudySummary>) {
  const { mutate, isPending, error } = useMutation({ mutationFn: post });
  const start = () => mutate(undefined, { onSuccess: ({ id }) => navigate(href("studies", id)) });
  return { start, isPending, error };
}
