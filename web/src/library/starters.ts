/** What a new definition starts as: the least that runs and shows something. */

import type { JsonObject } from "../api/json";
import type { Kind } from "../api/kinds";
import { idsOf } from "../api/library";

export const STARTER_HIT = {
  shape: { kind: "sphere", radius: 0.6, offset: [0, 1.1, 1] },
  damage: 20,
  hitstun: 16,
  blockstun: 12,
};

export function starterOf(kind: Kind, library: JsonObject): JsonObject {
  const fighter = { attributes: { hp: 300 } };
  const character = idsOf(library, "characters")[0] ?? fighter;
  const starters: Record<Kind, JsonObject> = {
    skills: {
      startup: 6,
      active: 3,
      recovery: 12,
      timeline: [{ type: "hit", during: "active", ...STARTER_HIT }],
    },
    characters: fighter,
    scenarios: {
      duration: "30s",
      actors: [
        { id: "left", character, position: [0, 0, 0] },
        { id: "right", character, position: [0, 0, 4], yaw: 180 },
      ],
    },
    buffs: { duration: "3s", period: "1s", damage: 5 },
    projectiles: { speed: 12, range: 12, radius: 0.2, hit: { damage: 20 } },
    areas: { shape: { kind: "sphere", radius: 2 }, duration: "1s", hit: { damage: 20 } },
    clips: { fps: 30, frames: 30 },
    arenas: { solids: [{ kind: "box", min: [-3, 0, 3], max: [3, 2, 3.5] }] },
    rules: { damage: "raw" },
  };
  return starters[kind];
}
