import { createContext, use } from "react";
import type { Schemas } from "../api/client";
import type { EventOf } from "../playback/types";

type Entry = Record<string, unknown>;
type Player = { id?: string; character?: string | Player; policy?: Entry[] };
type Scenario = { actors?: Player[]; inputs?: Entry[] };

/** The definitions that the shown fight ran with, where they are known. */
export const UsedPack = createContext<Schemas["Pack"] | undefined>(undefined);

/** The input or policy entry that a cast's event points at. */
function entryBehind(event: EventOf<"skill_start">, pack: Schemas["Pack"], summoned?: string) {
  const scenario = Object.values(pack.scenarios ?? {})[0] as Scenario | undefined;
  if (event.input !== undefined) return scenario?.inputs?.[event.input];
  if (event.policy_entry === undefined) return undefined;
  const actor = scenario?.actors?.find(({ id }) => id === event.actor);
  const reference = actor?.character ?? summoned;
  const character =
    typeof reference === "string"
      ? (pack.characters?.[reference] as Player | undefined)
      : reference;
  return (actor?.policy ?? character?.policy)?.[event.policy_entry];
}

function describe({ cause, input, policy_entry, button }: EventOf<"skill_start">): string {
  const origin = {
    input: `The scenario's input ${input}`,
    policy: `The policy's entry ${policy_entry}`,
    live: "Live input",
    combo: "The last skill's combo",
    effect: "A cast effect",
  }[cause];
  return button === undefined ? origin : `${origin}, by the button ${button}`;
}

export function CastCause({
  event,
  character,
}: {
  event: EventOf<"skill_start">;
  character?: string;
}) {
  const used = use(UsedPack);
  const entry = used && entryBehind(event, used, character);
  return (
    <>
      {describe(event)}
      {entry && (
        <code className="entry">
          {Object.entries(entry)
            .map(
              ([key, value]) =>
                `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
            )
            .join("\n")}
        </code>
      )}
    </>
  );
}
