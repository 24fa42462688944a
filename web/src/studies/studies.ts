import { useMutation, useQuery } from "@tanstack/react-query";
import { api, unwrap, unwrapExactly } from "../api/client";
import { useHistory } from "../api/history";
import { href, navigate } from "../shell/route";
import type { Study, StudyKind, StudyRequest, StudySummary } from "./types";

export const STUDY_KINDS: Record<StudyKind, { title: string; question: string }> = {
  batch: { title: "Batch", question: "Who wins, and why?" },
  compare: { title: "Compare", question: "What does this change do?" },
  sweep: { title: "Sweep", question: "How does the win rate follow these values?" },
  tune: { title: "Tune", question: "Which value gives this win rate?" },
  matrix: { title: "Matrix", question: "Who beats whom?" },
  combos: {
    title: "Combos",
    question: "A character's best combos, its infinites, and the moves that can be punished.",
  },
  diff: {
    title: "Diff",
    question:
      "What a version changes: definitions, frame data, win rates, and the first tick that differs.",
  },
};

export function titleOf({ kind, scenario, outline }: StudySummary): string {
  const subject = scenario ?? outline.character;
  return STUDY_KINDS[kind].title + (typeof subject === "string" ? ` · ${subject}` : "");
}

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

export const postStudy = (body: StudyRequest) => unwrap(api.POST("/v1/studies", { body }));

/** Starts a study and opens it, unless the person has gone elsewhere meanwhile. */
export function useStart(post: () => Promise<StudySummary>) {
  const { mutate, isPending, error } = useMutation({ mutationFn: post });
  const start = () => mutate(undefined, { onSuccess: ({ id }) => navigate(href("studies", id)) });
  return { start, isPending, error };
}
