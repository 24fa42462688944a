/** The changes to the library that keep a study's bots, and that let them play. */
import { getAt, objectOf, sameJson, setAt, without, type JsonObject } from "../../../api/json";
import { fetchStored, type Change } from "../../../api/library";
import { seatsOf } from "../../../library/bots";
import type { Learned, StudyRequest } from "../../types";

/** A study's `player_level` takes the place of these. */
const TIMING = ["reaction_time", "think_every", "mistake_chance"];

const botsOf = ({ pack }: Learned) => Object.entries(pack.bots as Record<string, JsonObject>);

/** Someone may have described a bot anew since it was saved. */
const NOTES = ["description", "meta"];
const isSameBot = (stored: JsonObject, bot: JsonObject) =>
  sameJson(without(stored, NOTES), without(bot, NOTES));

/** The ids of the study's bots that the library lacks, and of those under which it has another. */
export function unsavedBots(result: Learned, library: JsonObject) {
  const stored = (id: string) => getAt(library, ["bots", id]);
  const unsaved = botsOf(result)
    .filter(([id, bot]) => !isSameBot(objectOf(stored(id)), bot))
    .map(([id]) => id);
  return { unsaved, replaced: unsaved.filter(stored) };
}

export async function botChanges(result: Learned): Promise<Change[]> {
  const changes = botsOf(result).map(async ([id, bot]): Promise<Change[]> => {
    const stored = await fetchStored({ kind: "bots", id });
    if (stored && isSameBot(stored.value, bot)) return [];
    const definition = { ...stored?.value, ...bot };
    return [{ kind: "bots", id, revision: stored?.revision ?? null, definition }];
  });
  return (await Promise.all(changes)).flat();
}

/** The scenario with the bots in their actors' places, or the reason why they cannot have them. */
export function withBots(
  scenario: JsonObject,
  { learners }: Learned,
  { player_level }: StudyRequest,
): JsonObject | string {
  const seats = seatsOf(scenario, {});
  let changed = scenario;
  for (const { actors, character, bot } of learners)
    for (const id of actors) {
      const seat = seats.find((each) => each.id === id);
      if (!seat || (seat.character ?? id) !== character)
        return `The scenario no longer has ${id} as the bot knew it.`;
      const path = ["actors", seat.place];
      const actor = objectOf(getAt(scenario, path));
      const timed = player_level ? { ...without(actor, TIMING), player_level } : actor;
      changed = objectOf(setAt(changed, path, { ...timed, bot }));
    }
  return changed;
}

/** It changes the scenario as that is stored now, so that edits since the study began stay. */
export async function scenarioChange(
  id: string,
  result: Learned,
  request: StudyRequest,
): Promise<Change> {
  const stored = await fetchStored({ kind: "scenarios", id });
  const definition = stored ? withBots(stored.value, result, request) : `The library has no ${id}.`;
  if (typeof definition === "string") throw new Error(`Nothing was changed. ${definition}`);
  return { kind: "scenarios", id, revision: stored!.revision, definition };
}
