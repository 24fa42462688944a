import {
  getAt,
  isObject,
  listOf,
  numberOf,
  objectOf,
  setAt,
  textOf,
  type Path,
} from "../../api/json";
import type { Shape } from "../../playback/types";
import type { Grip } from "../../stage/grips";
import type { EditedShape } from "../../stage/Handles";
import type { Draft } from "../model/Draft";
import { newGesture } from "../model/undo";

const SHAPE_KINDS = ["sphere", "box", "capsule", "sector", "ring"];

const pathOf = ({ field, index }: Grip): Path => (index === undefined ? [field] : [field, index]);

/**
 * The shape at `path` in the draft, for the stage's handles. `measured` is the same shape as the
 * core reported it, which has the sizes that expressions give.
 */
export function editedShape(
  draft: Draft,
  path: Path,
  actor: string,
  measured?: Shape,
): EditedShape | undefined {
  const written = getAt(draft.value, path);
  if (!isObject(written) || !SHAPE_KINDS.includes(textOf(written.kind) ?? "")) return undefined;
  const size = (field: "radius" | "inner" | "height" | "angle") =>
    numberOf(written[field]) ?? (field in written ? measured?.[field] : undefined);
  const triple = (field: string, otherwise?: number[]) =>
    [0, 1, 2].map((index) => numberOf(listOf(written[field])[index]) ?? otherwise?.[index] ?? 0);
  const shape = {
    kind: written.kind,
    axis: textOf(written.axis),
    bone: textOf(written.bone),
    offset: triple("offset"),
    size: triple("size", measured?.size),
    radius: size("radius"),
    inner: size("inner"),
    height: size("height"),
    angle: size("angle"),
  } as Shape;

  return {
    actor,
    shape,
    isFixed: (grip) => typeof getAt(written, pathOf(grip)) === "string",
    edit(grip) {
      const [before, gesture] = [draft.value, newGesture()];
      const whole = grip.field === "offset" ? { offset: shape.offset!, ...written } : written;
      return (value) => {
        const unchanged = value === undefined || value === grip.value;
        draft.edit(
          unchanged ? before : objectOf(setAt(before, path, setAt(whole, pathOf(grip), value))),
          gesture,
        );
      };
    },
  };
}
