import { token } from "../ui/theme";

/** What only the stage shows. All else takes its colour from the design's tokens. */
export const SCENERY = {
  floor: "#191d26",
  grid: "#465066",
  solid: "#4a5468",
  climbable: "#5d6b4c",
  edge: "#77829a",
  water: "#3f8fd9",
  limb: "#aab3c5",
  visor: "#10131a",
  prop: "#a98f6b",
};

/** Phases with other names have no colour of their own. */
export function phaseColor(phase: string): string {
  return token(["startup", "active", "recovery"].includes(phase) ? phase : "phase");
}
