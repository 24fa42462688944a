import { createContext, use } from "react";
import { getAt, isObject, listOf, objectOf, textOf, type Json, type JsonObject } from "../api/json";
import type { Recording } from "../playback/Recording";
import type { EventOf } from "../playback/types";
import { words } from "../ui/format";
import { actorsOf, definitionOf, scenarioOf } from "./usedPack";

type Cast = EventOf<"skill_start">;

/** The definitions that the shown fight ran with, where they are known. */
export const UsedPack = createContext<JsonObject | undefined>(undefined);

function inlineSummons(value: Json | undefined): JsonObject[] {
  if (Array.isArray(value)) return value.flatMap(inlineSummons);
  if (!isObject(value)) return [];
  const own = value.type === "summon" && isObject(value.character) ? [value.character] : [];
  return [...own, ...Object.values(value).flatMap(inlineSummons)];
}

/** Events name an inline character only by a number, so every inline summon is a candidate. */
function policiesOf(actor: string, pack: JsonObject, recording: Recording): (Json | undefined)[] {
  const placed = actorsOf(pack).find(({ id }) => id === actor);
  if (placed) return [placed.policy ?? definitionOf(pack, "characters", placed.character).policy];
  const summon = recording.events.find(
    (event): event is EventOf<"summon"> => event.type === "summon" && event.target === actor,
  );
  return summon?.character.startsWith("/")
    ? inlineSummons(pack).map(({ policy }) => policy)
    : [definitionOf(pack, "characters", summon?.character).policy];
}

/** The input or policy entry that started a cast, or undefined if several could have. */
function entryBehind(cast: Cast, pack: JsonObject, recording: Recording): Json | undefined {
  const { input, policy_entry: index } = cast;
  if (input !== undefined) return getAt(scenarioOf(pack), ["inputs", input]);
  if (index === undefined) return undefined;
  const [entry, ...others] = policiesOf(cast.actor, pack, recording)
    .map((policy) => objectOf(listOf(policy)[index]))
    .filter((each) => each.cast === undefined || each.cast === cast.skill)
    .filter((each) => Object.keys(each).length > 0);
  return others.every((each) => JSON.stringify(each) === JSON.stringify(entry)) ? entry : undefined;
}

function describe({ cause, input, policy_entry, button }: Cast): string {
  const origins: Record<string, string> = {
    input: `The scenario's input ${input}`,
    policy: `The policy's entry ${policy_entry}`,
    bot: "A bot",
    live: "Live input",
    combo: "The last skill's combo",
    effect: "A cast effect",
  };
  const origin = origins[cause] ?? words(cause);
  return button === undefined ? origin : `${origin}, by the button ${button}`;
}

export function CastCause({ event, recording }: { event: Cast; recording: Recording }) {
  const used = use(UsedPack);
  const entry = used && entryBehind(event, used, recording);
  return (
    <>
      {describe(event)}
      {isObject(entry) && (
        <code className="entry">
          {Object.entries(entry)
            .map(([key, value]) => `${key}: ${textOf(value) ?? JSON.stringify(value)}`)
            .join("\n")}
        </code>
      )}
    </>
  );
}
