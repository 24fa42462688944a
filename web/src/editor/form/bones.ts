/** The bones that a field `bone` can name. */

import { getAt, listOf, objectOf, type Json, type JsonObject, type Path } from "../../api/json";
import { definitionsOf } from "../../api/library";

/** The clips that the field's own actor plays there, by id or inline. None where any actor may. */
function clipsAt(definition: JsonObject, path: Path): (Json | undefined)[] | undefined {
  const onShape = path.at(-2) === "shape";
  if (path[0] !== "timeline") return onShape ? [getAt(definition, ["clips", "idle"])] : undefined;
  const ownCue = path.length === 3 && (getAt(definition, path.with(2, "who")) ?? "self") === "self";
  if (!onShape && !ownCue) return undefined;
  return [definition, ...listOf(definition.phases)].map((part) => getAt(part, ["clip"]));
}

export function bonesFor(definition: JsonObject, path: Path, library: JsonObject): string[] {
  const stored = definitionsOf(library, "clips");
  const bones = (clipsAt(definition, path) ?? Object.keys(stored)).flatMap((clip) =>
    Object.keys(objectOf(getAt(typeof clip === "string" ? stored[clip] : clip, ["bones"]))),
  );
  return [...new Set(bones)].sort();
}
