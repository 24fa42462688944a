import { useEffect, useState } from "react";

import { Value } from "../../ui/observable";
import { castAt, castsOf, endOf } from "../preview/meter";
import type { Preview } from "../preview/usePreview";

export interface Cursor {
  /** The frame of the ruler that things are added on. */
  frame: Value<number>;
  moveTo: (frame: number) => void;
}

/** Keeps the ruler's frame and the preview's tick together, by the frames that the ticks report. */
export function useCursor({ playhead, caster }: Preview, skill: string): Cursor {
  const [frame] = useState(() => new Value(1));

  useEffect(() => {
    if (!playhead) return;
    let shown: unknown;
    const follow = () => {
      const { recording, tick } = playhead;
      const state = recording.tick(tick);
      if (state === shown) return;
      shown = state;

      const actor = state?.actors.find(({ id }) => id === caster);
      if (actor?.skill === skill && actor.frame !== null) frame.set(actor.frame);
    };
    follow();
    return playhead.subscribe(follow);
  }, [playhead, skill, caster, frame]);

  function moveTo(wanted: number) {
    const cast = playhead && castAt(castsOf(playhead.recording, skill, caster), playhead.tick);
    if (cast) {
      const frameOn = (tick: number) =>
        playhead.recording.tick(tick)?.actors.find(({ id }) => id === cast.actor)?.frame ?? 0;
      const end = endOf(playhead.recording, cast);
      let tick = cast.tick;
      while (tick < end && frameOn(tick) < wanted) tick++;
      playhead.pause();
      playhead.seek(tick);
    }
    frame.set(wanted);
  }

  return { frame, moveTo };
}
