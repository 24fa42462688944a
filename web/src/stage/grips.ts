/** The grips by which a shape is moved and resized. */

import type { Shape } from "../playback/types";
import type { Vec } from "./axes";
import { clamp } from "../ui/clamp";

export interface Grip {
  label: string;
  /** The field that the grip changes. For `offset` and `size`, `index` says which of the three. */
  field: "offset" | "size" | "radius" | "inner" | "height" | "angle";
  index?: number;
  value: number;
  /** The grip's offset from the centre, and its direction, each as `[right, up, forward]`. */
  at: Vec;
  along: Vec;
  /** How much the value grows for each metre that the grip is pulled. */
  rate: number;
  range: [number, number];
}

const SMALLEST = 0.01;
const AXES: Vec[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
/** Slanted, so that a radius's grip lies on none of the arrows. */
const SLANTED: Vec = [0, Math.SQRT1_2, Math.SQRT1_2];

function scaled([x, y, z]: Vec, factor: number): Vec {
  return [x * factor, y * factor, z * factor];
}

function level(degrees: number): Vec {
  return [Math.sin((degrees * Math.PI) / 180), 0, Math.cos((degrees * Math.PI) / 180)];
}

function radial(label: string, field: Grip["field"], value: number, along: Vec): Grip {
  return {
    label,
    field,
    value,
    at: scaled(along, value),
    along,
    rate: 1,
    range: [SMALLEST, Infinity],
  };
}

/** A full size, which grows to both sides. Its grip is on the side away from the arrow. */
function full(label: string, field: Grip["field"], value: number, axis: number): Grip {
  const along = scaled(AXES[axis] ?? [0, 1, 0], -1);
  return { ...radial(label, field, value, along), at: scaled(along, value / 2), rate: 2 };
}

function sizeGrips({
  kind,
  radius = 0,
  inner = 0,
  height,
  angle = 0,
  size = [0, 0, 0],
  axis,
}: Shape): Grip[] {
  const upright = height === undefined ? [] : [full("Height", "height", height, 1)];
  switch (kind) {
    case "sphere":
      return [radial("Radius", "radius", radius, SLANTED)];
    case "box":
      return ["Width", "Height", "Depth"].map((label, index) => ({
        ...full(label, "size", size[index] ?? 0, index),
        index,
      }));
    case "capsule":
      return [
        radial("Radius", "radius", radius, axis === "z" ? [0, -1, 0] : [0, 0, -1]),
        {
          ...full("Height", "height", height ?? 0, "xyz".indexOf(axis ?? "y")),
          range: [2 * radius, Infinity],
        },
      ];
    case "sector":
      return [
        radial("Radius", "radius", radius, level(0)),
        {
          ...radial("Angle", "angle", radius, level(angle / 2)),
          value: angle,
          along: level(angle / 2 + 90),
          rate: 360 / (Math.PI * Math.max(radius, SMALLEST)),
          range: [1, 360],
        },
        ...upright,
      ];
    case "ring":
      return [
        { ...radial("Radius", "radius", radius, level(45)), range: [inner + SMALLEST, Infinity] },
        { ...radial("Inner radius", "inner", inner, level(-135)), range: [0, radius - SMALLEST] },
        ...upright,
      ];
  }
}

/** `arrow` is the length of the three arrows that move the shape, in metres. */
export function gripsOf(shape: Shape, arrow: number): Grip[] {
  const axes = shape.bone === undefined ? "" : ` in the axes of ${shape.bone}`;
  const arrows = AXES.map((along, index): Grip => ({
    label: `Move ${["right", "up", "forward"][index]}${axes}`,
    field: "offset",
    index,
    value: shape.offset?.[index] ?? 0,
    at: scaled(along, arrow),
    along,
    rate: 1,
    range: [-Infinity, Infinity],
  }));
  return [...arrows, ...sizeGrips(shape)];
}

/** The grip's value after a change, to the centimetre or the degree. */
export function gripValue({ value, field, range: [low, high] }: Grip, change: number): number {
  const steps = field === "angle" ? 1 : 100;
  return Math.round(clamp(value + change, low, high) * steps) / steps + 0;
}
