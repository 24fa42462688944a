/** A value that is typed into a skill's form changes its phases as the tracks would. */

import { getAt, listOf, objectOf, setAt, toPointer, type Json, type Path } from "../../api/json";
import { hasFrames, layOut, lengthOf, type Layout } from "./layout";
import { put, resizePhase, untie } from "./operations";

/** The skill with a phase resized, if `path` leads to a length that a drag could give. */
function resized(layout: Layout, path: Path, length: Json | undefined) {
  const pointer = toPointer(path);
  const phase = layout.phases.find((each) => each.to_source === pointer);
  if (!phase || typeof length !== "number" || !Number.isInteger(length)) return undefined;
  const old = pointer === "/frames" ? phase.to : lengthOf(phase);
  const skill = resizePhase(layout, phase, length - old, 0);
  return getAt(skill, path) === length ? skill : undefined;
}

/** Later items move with a phase's length, and no item is left tied to a phase that has gone. */
export function setInSkill(layout: Layout, path: Path, value: Json | undefined) {
  const changed = resized(layout, path, value) ?? objectOf(setAt(layout.skill, path, value));
  if (path[0] === "timeline") return changed;

  // The layout cannot follow a change to the list of phases, so that list's names are read from it.
  const phases =
    (changed.phases ?? layout.skill.phases)
      ? listOf(changed.phases)
          .map(objectOf)
          .filter(({ frames }) => frames !== 0)
      : layOut(layout.reply, changed).phases.filter(hasFrames);
  const names = phases.map(({ name }) => name);
  const loose = layout.items.filter(({ tie }) => tie !== undefined && !names.includes(tie));
  const renamed = layout.phases.find(({ pointer }) => `${pointer}/name` === toPointer(path));
  const isNewName =
    typeof value === "string" && names.filter((name) => name === value).length === 1;
  const following = loose.filter(({ tie }) => isNewName && tie === renamed?.name);
  const others = loose.filter((part) => !following.includes(part));
  const retied = following.reduce(
    (skill, { pointer }) => put(skill, `${pointer}/during`, value),
    changed,
  );
  return untie(retied, others);
}
