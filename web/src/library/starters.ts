/** What a new definition starts as: the least that runs and shows something. */

import { getAt, listOf, objectOf, without, type JsonObject } from "../api/json";
import { KIND, type Kind } from "../api/kinds";
import { idsOf } from "../api/library";

const describedStarter = (kind: Kind) => KIND[kind].starter as JsonObject;

export const STARTER_HIT = without(getAt(describedStarter("skills"), ["timeline", 0]), [
  "type",
  "during",
]);

/** A starter's actors play the library's first character, if it has one. */
export function starterOf(kind: Kind, library: JsonObject): JsonObject {
  const starter = describedStarter(kind);
  const [character] = idsOf(library, "characters");
  if (character === undefined || !starter.actors) return starter;
  const actors = listOf(starter.actors).map((actor) => ({ ...objectOf(actor), character }));
  return { ...starter, actors };
}
