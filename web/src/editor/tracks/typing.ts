/** A value typed into a skill's form changes its phases as the tracks would. */

import {
  getAt,
  objectOf,
  setAt,
  toPointer,
  type Json,
  type JsonObject,
  type Path,
} from "../../api/json";
import { lengthOf, phasesNamed, type Layout, type PhasePart } from "./layout";
import { mapItems, resizePhase } from "./operations";
import { untied } from "./ties";

const lengthPath = ({ listed, name }: PhasePart): Path =>
  listed === undefined ? [name] : ["phases", listed, "frames"];

/** Later items move with a phase's length, and no item is left tied to a phase that has gone. */
export function setInSkill(
  skill: JsonObject,
  layoutOf: (skill: JsonObject) => Layout,
  path: Path,
  value: Json | undefined,
): JsonObject {
  const before = layoutOf(skill);
  const isEdited = (field: Path) => toPointer(field) === toPointer(path);

  const resized = before.phases.find((phase) => isEdited(lengthPath(phase)));
  if (resized && typeof value === "number" && Number.isInteger(value)) {
    const result = resizePhase(skill, before, resized, value - lengthOf(resized));
    // A drag stops at the lengths that are possible, but what is typed stays as it is.
    if (getAt(result, path) === value) return result;
  }

  const changed = objectOf(setAt(skill, path, value));
  if (path[0] === "timeline") return changed;
  const after = layoutOf(changed);
  const renamed = before.phases.find(
    ({ listed }) => listed !== undefined && isEdited(["phases", listed, "name"]),
  );
  return mapItems(changed, before, (part) => {
    if (part.tie === undefined || phasesNamed(after, part.tie).length > 0) return part.item;
    const follows =
      renamed?.name === part.tie &&
      typeof value === "string" &&
      phasesNamed(after, value).length === 1;
    return follows ? { ...part.item, during: value } : untied(part);
  });
}
