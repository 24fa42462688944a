/** Who an actor of a tick is, by the fight's setting. */

import type { Recording } from "../playback/Recording";
import type { ActorState, Setting } from "../playback/types";
import { cached } from "../ui/cached";
import { toScene } from "./axes";
import { pastOf } from "./past";
import type { Stature } from "./sight";

const PLAIN_CHARACTER = { radius: 0.4, height: 1.8, hurtboxes: [] };
const DYING_SECONDS = 1.5;

const listings = new WeakMap<Setting, Map<string, Setting["actors"][number]>>();

/** A summon is not `listed`, and names its own character. */
export function characterOf({ setting }: Recording, actor: ActorState) {
  const byId = cached(
    listings,
    setting,
    () => new Map(setting.actors.map((each) => [each.id, each])),
  );
  const listed = byId.get(actor.id);
  const key = actor.character ?? listed?.character ?? "";
  return { listed, key, character: setting.characters[key] ?? PLAIN_CHARACTER };
}

export function statureOf(recording: Recording, actor: ActorState): Stature {
  const { radius, height } = characterOf(recording, actor).character;
  return { feet: toScene(actor.position), radius, height };
}

/** It has lain dead for long enough that neither the camera nor a plate stays with it. */
export function isGone(recording: Recording, actor: ActorState, tick: number): boolean {
  if (actor.state !== "dead" || actor.progress !== undefined) return false;
  const died = pastOf(recording, actor.id, tick).state?.tick ?? -Infinity;
  return tick - died > DYING_SECONDS * recording.setting.tick_rate;
}
