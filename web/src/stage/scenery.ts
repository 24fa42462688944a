/** Colours that only the stage uses. All other colours come from tokens.css. */
export const SCENERY = {
  floor: "#191d26",
  grid: "#3d4659",
  solid: "#717d98",
  climbable: "#87996a",
  edge: "#97a3bd",
  water: "#3f8fd9",
  limb: "#aab3c5",
  visor: "#f4f6fb",
  /** These multiply a figure's colours, and add to them. */
  corpse: "#909090",
  flash: "#8a8a8a",
  prop: "#a98f6b",
};
