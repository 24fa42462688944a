/** What the combo graph shows. It is kept in the page's address, so it outlasts a change of skill. */

import { useMemo } from "react";

import type { Schemas } from "../../api/client";
import type { JsonObject } from "../../api/json";
import type { Address } from "../../api/library";
import { unsavedIds, unsavedOf } from "../../library/unsaved";
import { currentRoute, href, navigate, useRoute } from "../../shell/route";

export interface ComboView {
  /** Without one, the service takes a character that has the open skill. */
  character?: string | undefined;
  opponent?: string | undefined;
  guard?: boolean;
  /** The ids of the selected route's edges, and the frame on which the last of them is taken. */
  edges: string[];
  frame?: number | undefined;
}

export type Selected = Pick<ComboView, "edges" | "frame">;

export const NO_ROUTE: Selected = { edges: [], frame: undefined };

/** The skills that a route passes. An edge's id is "first/kind/second". */
export const skillsOn = (edges: string[]) =>
  edges.flatMap((id, index) => id.split("/").filter((_, at) => at === 2 || at + index === 0));

function readView(params: URLSearchParams): ComboView | undefined {
  if (!params.has("combos")) return undefined;
  return {
    character: params.get("combos") || undefined,
    opponent: params.get("against") ?? undefined,
    guard: params.has("guard"),
    edges: params.get("route")?.match(/[^/]+\/[^/]+\/[^/]+/g) ?? [],
    frame: Number(params.get("frame")) || undefined,
  };
}

/** The address of a skill's editor, which has no graph without a view. */
export function viewHref(skill: string, view: ComboView | undefined): string {
  if (!view) return href("skills", skill);
  const { character = "", opponent, guard, edges, frame } = view;
  return href("skills", skill, {
    combos: character,
    ...(opponent && { against: opponent }),
    ...(guard && { guard: "true" }),
    ...(edges.length > 0 && { route: edges.join("/") }),
    ...(frame && { frame: String(frame) }),
  });
}

/** Changes the open graph's view. Only a change of skill is a step in the browser's history. */
export function showView(changes: Partial<ComboView>, skill?: string): void {
  const { id, params } = currentRoute();
  const view = { ...NO_ROUTE, ...readView(params), ...changes };
  navigate(viewHref(skill ?? id!, view), { replace: (skill ?? id) === id });
}

export function useComboView({ kind }: Address): ComboView | undefined {
  const { params } = useRoute();
  return useMemo(() => (kind === "skills" ? readView(params) : undefined), [kind, params]);
}

/** A combo spans skills, so the unsaved edits of every skill count. */
export function graphRequest(
  skill: string,
  value: JsonObject,
  { character, opponent }: Pick<ComboView, "character" | "opponent">,
): Schemas["ComboGraphRequest"] {
  const edited = unsavedIds("skills").flatMap((id) => {
    const kept = unsavedOf({ kind: "skills", id });
    return kept ? [[id, kept.edit.value] as const] : [];
  });
  const skills = { ...Object.fromEntries(edited), [skill]: value };
  return { skill, character, opponent, pack: { skills } };
}
