import { useQuery } from "@tanstack/react-query";
import { api, unwrap } from "../api/client";
import { useHistory } from "../api/history";
import { fromPointer } from "../api/json";
import type { StudyKind } from "./types";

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

export const titleOf = (kind: StudyKind, subject: string | null | undefined): string =>
  STUDY_KINDS[kind].title + (subject ? ` · ${subject}` : "");

export function useStudies() {
  return useHistory("studies", (query) => unwrap(api.GET("/v1/studies", { params: { query } })));
}

export const isOver = ({ state }: { state: string }): boolean =>
  state !== "queued" && state !== "running";

export function useStudy(id: string) {
  return useQuery({
    queryKey: ["studies", "one", id],
    queryFn: () => unwrap(api.GET("/v1/studies/{id}", { params: { path: { id } } })),
    // One that is over never changes, however much the feed says of others.
    staleTime: ({ state }) => (state.data && isOver(state.data) ? "static" : 0),
  });
}

/** A value of a pack, as it is typed in a form and shown in a result. */
export const valueText = (value: unknown): string =>
  typeof value === "string" ? value : JSON.stringify(value);

/** `/characters/mage/attributes/hp` as "mage › hp". */
export function pointerName(pointer: string): string {
  const [, ...steps] = fromPointer(pointer).filter(
    (step, index) => index !== 2 || step !== "attributes",
  );
  return steps.join(" › ") || pointer;
}
