/** The library has no notion of a game, so scenarios that share a character count as one game. */
import { useQuery } from "@tanstack/react-query";
import { api, everyPage, unwrap } from "../api/client";
import { listOf, objectOf, textOf, type JsonObject } from "../api/json";
import { starterFirst } from "../api/library";
import { cached } from "../ui/cached";

const NAMED = 4;

export interface Scenario {
  id: string;
  description: string | undefined;
  characters: string[];
}

export interface Game {
  /** The game's characters, the most used first. */
  title: string;
  scenarios: Scenario[];
}

function titleOf(scenarios: Scenario[]): string {
  const uses = new Map<string, number>();
  for (const { characters } of scenarios)
    for (const id of characters) uses.set(id, (uses.get(id) ?? 0) + 1);
  const ids = [...uses.keys()].sort((a, b) => uses.get(b)! - uses.get(a)! || a.localeCompare(b));
  const rest = ids.length > NAMED ? ` and ${ids.length - NAMED} more` : "";
  return ids.length > 0 ? ids.slice(0, NAMED).join(", ") + rest : "With characters of their own";
}

/** The game that a newcomer should see comes first, and so does its scenario. */
function gamesOf(entries: { id: string; definition?: unknown }[]): Game[] {
  const scenarios = entries
    .map(({ id, definition }): Scenario => {
      const { actors, description } = objectOf(definition as JsonObject);
      const characters = listOf(actors).flatMap((actor) => textOf(objectOf(actor).character) ?? []);
      return { id, description: textOf(description), characters: [...new Set(characters)] };
    })
    .sort(starterFirst);

  const joined = new Map<string, string>();
  const leaderOf = (id: string): string => (joined.has(id) ? leaderOf(joined.get(id)!) : id);
  for (const { characters } of scenarios) {
    const [leader, ...others] = new Set(characters.map(leaderOf));
    for (const other of others) joined.set(other, leader!);
  }
  const games = new Map<string, Scenario[]>();
  for (const scenario of scenarios)
    cached(games, leaderOf(scenario.characters[0] ?? ""), () => []).push(scenario);
  return [...games.values()].map((scenarios) => ({ title: titleOf(scenarios), scenarios }));
}

export function useGames() {
  const path = { kind: "scenarios" } as const;
  const scenarios = () =>
    everyPage((page) =>
      unwrap(api.GET("/v1/{kind}", { params: { path, query: { ...page, full: true } } })),
    );
  return useQuery({ queryKey: ["library", "games"], queryFn: () => scenarios().then(gamesOf) });
}
