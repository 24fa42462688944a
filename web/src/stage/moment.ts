/** One actor at one moment: all that the plain figure's pose depends on. */

import type { ActorState } from "../playback/types";
import type { Past } from "./past";

export interface Moment {
  actor: ActorState;
  past: Past;
  /** It goes on counting after the last tick of a fight. */
  tick: number;
  tickRate: number;
  /** The character's, in metres. */
  height: number;
}

export const secondsSince = ({ tick, tickRate }: Moment, event: { tick: number } | undefined) =>
  event ? (tick - event.tick) / tickRate : Infinity;
