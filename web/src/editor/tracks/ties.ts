/** Items that are tied to a phase by `during`, in place of having frames of their own. */

import type { Json, JsonObject } from "../../api/json";
import type { ItemPart } from "./layout";

export const PLACE_FIELDS = ["during", "frame", "from", "to"];

/** The item at another place, which is written where the old one was. */
export function placed(item: JsonObject, place: JsonObject): JsonObject {
  const entries = Object.entries(item).flatMap((entry): [string, Json][] =>
    PLACE_FIELDS.includes(entry[0]) ? Object.entries(place) : [entry],
  );
  return { ...Object.fromEntries(entries), ...place };
}

/** The item with the frames that its phase gives it now. */
export function untied({ item, tie, isWindow, spans: [span] }: ItemPart): JsonObject {
  if (tie === undefined || !span) return item;
  return placed(item, isWindow ? { from: span.from, to: span.to } : { frame: span.from });
}
