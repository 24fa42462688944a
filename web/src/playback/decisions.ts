/** A bot's actions in words, and the decision behind a cast. */
import { words } from "../ui/format";
import type { Recording } from "./Recording";
import type { EventOf } from "./types";

const BEARINGS = new Map([
  ["toward", "toward its target"],
  ["away", "away"],
  ["toward_left", "forward and left"],
  ["toward_right", "forward and right"],
  ["away_left", "back and left"],
  ["away_right", "back and right"],
]);
const PLAIN = new Map([
  ["stand", "stand still"],
  ["crouch_guard", "guard low"],
  ["release", "let go of the button"],
  ["target:nearest", "target whoever is nearest"],
  ["target:enemy1", "target the nearest other enemy"],
  ["target:enemy2", "target the second nearest other enemy"],
  ["target:enemy3", "target the third nearest other enemy"],
]);
/** A motion, a late press and the input buffer together take less than this. */
const LONGEST_WAIT_SECONDS = 1;

/** `cast ahead:fireball` is a verb, a manner and an object. The object is a user's id. */
export function partsOf(action: string) {
  const [, verb = "", manner, object] = /^([^ :]*)(?: ([^:]*))?(?::(.*))?$/s.exec(action) ?? [];
  return { verb, manner, object };
}

/** As it follows "chooses to". */
export function actionInWords(action: string): string {
  const { verb, manner, object } = partsOf(action);
  const deed = PLAIN.get(action) ?? [words(verb), object].filter(Boolean).join(" ");
  if (manner === undefined) return deed;
  if (manner === "ahead") return `${deed} ahead of its target`;
  const way = BEARINGS.get(manner) ?? words(manner);
  return verb === "move" || verb === "sprint" ? `${deed} ${way}` : `${deed}, moving ${way}`;
}

/**
 * No event links the two, so this is the actor's last choice of that skill or of its button. A cast
 * has none if the bot's hands made it while they were trying for another.
 */
export function decisionBehind(cast: EventOf<"skill_start">, recording: Recording) {
  const wait = LONGEST_WAIT_SECONDS * recording.setting.tick_rate;
  const recent = recording.eventsBetween(cast.tick - wait, cast.tick);
  for (const event of recent.slice(0, recent.indexOf(cast)).reverse()) {
    if (event.type === "skill_start" && event.actor === cast.actor && event.skill === cast.skill)
      break;
    if (event.type !== "decision" || event.actor !== cast.actor) continue;
    const { verb, object } = partsOf(event.action);
    if ((verb === "cast" && object === cast.skill) || (verb === "press" && object === cast.button))
      return event;
  }
  return undefined;
}
