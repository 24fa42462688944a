/** The colours that every view of a fight shares. */
import { cssValue, teamColor } from "../ui/theme";
import type { Setting } from "./types";

export const PLAIN_PHASES = ["startup", "active", "recovery"];

/** Phases with other names have no colour of their own. */
export const phaseKind = (phase: string): string =>
  PLAIN_PHASES.includes(phase) ? phase : "phase";

export const phaseColor = (phase: string): string => cssValue(phaseKind(phase));

export function sideColor({ actors }: Setting, team: string | null): string {
  if (team === null) return cssValue("motion");
  return teamColor(
    team,
    actors.flatMap((actor) => actor.team ?? []),
  );
}
