// The main job as a studio's tool would do it. `api.d.ts` is generated from the service's document.
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

function need<T>({ data, error }: { data?: T; error?: { detail: string } }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

export async function balance(baseUrl: string, token: string) {
  const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
  const saved = need(
    await api.PUT("/v1/{kind}/{id}", {
      params: { path: { kind: "skills", id: "tap" } },
      body: { frames: 10, timeline: [{ type: "hit", frame: 4, damage: 10 }] },
    }),
  );
  const frameData = need(
    await api.GET("/v1/skills/{id}/frame-data", { params: { path: { id: "tap" } } }),
  );

  const tapper = { attributes: { hp: 30 }, skills: ["tap"], policy: [{ cast: "tap" }] };
  const actors = [
    { id: "a", character: "tapper" },
    { id: "b", character: "tapper", position: [0, 0, 1], yaw: 180, policy: [] },
  ];
  need(
    await api.POST("/v1/packs", {
      body: { characters: { tapper }, scenarios: { tapping: { actors } } },
    }),
  );
  const simulation = need(await api.POST("/v1/simulations", { body: { scenario: "tapping" } }));

  const { id } = need(await api.POST("/v1/studies", { body: { scenario: "tapping", runs: 20 } }));
  const { result } = need(
    await api.GET("/v1/studies/{id}", { params: { path: { id }, query: { wait: 60 } } }),
  );
  return {
    revision: saved.revision,
    firstActive: frameData.first_active,
    winner: simulation.result?.winner,
    winRate: result && "win_rate" in result ? result.win_rate["a"]?.mean : undefined,
  };
}

/** Never called: an event's `type` must narrow it to that type's fields. */
export function hpLost(event: components["schemas"]["Event"]): number {
  if (event.type === "damage") return event.hp_lost;
  // @ts-expect-error No other type has this field.
  return event.hp_lost;
}

/** Never called: the compiler must refuse each line. */
export async function mistakes(api: ReturnType<typeof createClient<paths>>) {
  // @ts-expect-error There is no such route.
  await api.GET("/v1/fights");
  // @ts-expect-error A seed is a number.
  await api.POST("/v1/simulations", { body: { seed: "7" } });
  // @ts-expect-error There is no such member.
  return need(await api.GET("/healthz")).uptime;
}
