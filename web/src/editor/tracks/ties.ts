/** Items that are tied to a phase by `during`, in place of having frames of their own. */

import { listOf, type Json, type JsonObject } from "../../api/json";
import type { ItemPart } from "./layout";

export const PLACE_FIELDS = ["during", "frame", "from", "to"];

/** The item at another place, which is written where the old one was. */
export function placed(item: JsonObject, place: JsonObject): JsonObject {
  const entries = Object.entries(item).flatMap((entry): [string, Json][] =>
    PLACE_FIELDS.includes(entry[0]) ? Object.entries(place) : [entry],
  );
  return { ...Object.fromEntries(entries), ...place };
}

/** The item with the frames that its phase gives it now: one item for each phase of that name. */
export function untied({ item, tie, isWindow, spans }: ItemPart): [JsonObject, ...JsonObject[]] {
  const [first = item, ...others] = (tie === undefined ? [] : spans).map(({ from, to }) =>
    placed(item, isWindow ? { from, to } : { frame: from }),
  );
  return [first, ...others];
}

/** Where an item becomes several, the others go to the end, so that no index changes. */
export function withUntied(skill: JsonObject, parts: ItemPart[]): JsonObject {
  return parts.reduce((result, part) => {
    const [first, ...others] = untied(part);
    return { ...result, timeline: [...listOf(result.timeline).with(part.index, first), ...others] };
  }, skill);
}
