/** How the graph tells of an edge. */

import type { Schemas } from "../../api/client";
import type { Edge } from "./useCombos";

export type Timing = Schemas["RouteGap"]["timings"][number];

export interface Verdict {
  tone: "combo" | "gap" | "none" | "dead";
  text: string;
  /** Why there is no gap to give, or what was assumed to measure it. */
  note?: string | undefined;
}

export const TIMING_WORDS: Record<Timing["result"], string> = {
  combo: "true",
  gap: "gap",
  starts: "no hit",
  early: "too early",
  misses: "misses",
  fails: "no start",
};

export const KIND_WORDS: Record<Edge["kind"], string> = {
  link: "link",
  cancels: "cancel",
  early: "early",
  late: "late",
  cast: "cast",
  after: "after",
  cancelable: "cancel",
  free: "past free",
  end: "once it ends",
};

export const measureOf = (edge: Edge, guard = false) => (guard ? edge.on_block : edge.on_hit);

export function gapVerdict(gap: number): Verdict {
  return gap === 0 ? { tone: "combo", text: "true" } : { tone: "gap", text: `gap ${gap}` };
}

const spanOf = (from: number, to: number) => (to > from ? `${from}–${to}` : String(from));

/** Where some timings let the dummy off, the first frames that do not. Otherwise nothing. */
function trueFrames(timings: Timing[]): string {
  if (!timings.some(({ result }) => result === "gap" || result === "misses")) return "";
  const first = timings.findIndex(({ result }) => result === "combo");
  if (first < 0) return "";
  let last = first;
  while (timings[last + 1]?.result === "combo") last++;
  const hasMore = timings.slice(last + 1).some(({ result }) => result === "combo");
  return ` ${spanOf(timings[first]!.frame, timings[last]!.frame)}${hasMore ? ", …" : ""}`;
}

export function verdictOf(edge: Edge, guard = false): Verdict {
  if (edge.problem) return { tone: "dead", text: "no input", note: edge.problem };
  const measure = measureOf(edge, guard);
  if (!measure) {
    const isAllowed = edge.outcome.includes(guard ? "block" : "hit");
    return isAllowed
      ? { tone: "none", text: "no hit", note: "One of the two skills has no hit to block." }
      : { tone: "none", text: "closed", note: `It needs a ${edge.outcome.join(" or a ")}.` };
  }
  const { gap, frame, timings, assumes } = measure;
  if (gap !== null) {
    const { tone, text } = gapVerdict(gap);
    return { tone, text: `${text}${trueFrames(timings)}${assumes ? "*" : ""}`, note: assumes };
  }
  const best = timings.find((timing) => timing.frame === frame)?.result;
  const text = !best || best === "combo" || best === "gap" ? "unmeasured" : TIMING_WORDS[best];
  return { tone: "none", text, note: measure.note };
}

export function windowOf({ window: { from, to } }: Edge): string {
  return to === null ? `${from} on` : to < from ? "" : spanOf(from, to);
}

export function conditionOf({ outcome, when }: Edge): string {
  const parts = [outcome.length < 3 && `on ${outcome.join(" or ")}`, when && `if ${when}`];
  return parts.filter(Boolean).join(", ");
}

/** The whole of an edge, for a tooltip or a screen reader. */
export function describe(edge: Edge, guard: boolean | undefined): string {
  const { text, note } = verdictOf(edge, guard);
  const how = [KIND_WORDS[edge.kind], edge.input, `frames ${windowOf(edge)}`, conditionOf(edge)];
  return `${edge.from} to ${edge.to}: ${text}. ${how.filter(Boolean).join(", ")}. ${note ?? ""}`.trim();
}
