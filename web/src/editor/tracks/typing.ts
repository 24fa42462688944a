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
import { lengthOf, phasesNamed, type Layout } from "./layout";
import { resizePhase } from "./operations";
import { withUntied } from "./ties";

const isSamePath = (a: Path, b: Path) => toPointer(a) === toPointer(b);

/** The skill with a phase resized, where `path` leads to a length that a drag could give. */
function resized(skill: JsonObject, layout: Layout, path: Path, length: Json | undefined) {
  if (typeof length !== "number" || !Number.isInteger(length)) return undefined;
  // What a total leaves over is recovery.
  const isTotal =
    isSamePath(path, ["frames"]) && skill.phases === undefined && skill.recovery === undefined;
  const phase = isTotal
    ? layout.phases.at(-1)
    : layout.phases.find(({ listed, name }) =>
        isSamePath(path, listed === undefined ? [name] : ["phases", listed, "frames"]),
      );
  if (!phase) return undefined;
  const result = resizePhase(
    skill,
    layout,
    phase,
    length - (isTotal ? phase.to : lengthOf(phase)),
    0,
  );
  return getAt(result, path) === length ? result : undefined;
}

/** Later items move with a phase's length, and no item is left tied to a phase that has gone. */
export function setInSkill(
  skill: JsonObject,
  layoutOf: (skill: JsonObject) => Layout,
  path: Path,
  value: Json | undefined,
): JsonObject {
  const before = layoutOf(skill);
  const changed = resized(skill, before, path, value) ?? objectOf(setAt(skill, path, value));
  if (path[0] === "timeline") return changed;

  const after = layoutOf(changed);
  const loose = before.items.filter(
    ({ tie }) => tie !== undefined && phasesNamed(after, tie).length === 0,
  );
  const renamed = before.phases.find(
    ({ listed }) => listed !== undefined && isSamePath(path, ["phases", listed, "name"]),
  );
  const isNewName = typeof value === "string" && phasesNamed(after, value).length === 1;
  const following = loose.filter(({ tie }) => isNewName && tie === renamed?.name);
  return following.reduce(
    (result, { index }) => objectOf(setAt(result, ["timeline", index, "during"], value)),
    withUntied(
      changed,
      loose.filter((part) => !following.includes(part)),
    ),
  );
}
