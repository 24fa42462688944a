import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "react";

import { api, unwrap, type Schemas } from "../../api/client";
import { Playhead } from "../../playback/Playhead";
import { Recording } from "../../playback/Recording";
import type { Setting, Tick } from "../../playback/types";
import { useAnswer } from "../model/useAnswer";

/** A first look is at the moment that says most: the skill's first blow, or what it lets loose. */
function tellingTick({ events }: Recording, skill: string | undefined): number {
  if (skill === undefined) return 0;
  const own = events.filter((event) => !("skill" in event) || event.skill === skill);
  const first = (...types: string[]) => own.find(({ type }) => types.includes(type))?.tick;
  return first("hit") ?? first("projectile_start", "area_start") ?? first("skill_start") ?? 0;
}

/** Runs `request` on the service's core, and again whenever it or the library changes. */
export function usePreview(request: Schemas["PreviewRequest"], libraryTime: number) {
  const ask = useCallback(async () => {
    const { skill, ...run } = request;
    const inScenario = run.scenario !== undefined;
    const [preview, frameData] = await Promise.all([
      unwrap(api.POST("/v1/previews", { body: inScenario ? run : request })),
      inScenario && skill !== undefined
        ? unwrap(api.POST("/v1/frame-data", { body: { skill, pack: run.pack } }))
        : undefined,
    ]);
    const { ticks, result, frame_data, ...setting } = preview;
    const scenario = typeof run.scenario === "string" ? run.scenario : "";
    const recording = Recording.whole(
      setting as unknown as Setting,
      ticks as unknown as Tick[],
      result,
    );
    return { recording, skill, scenario, frameData: frameData ?? frame_data };
  }, [request]);
  const { reply, error } = useAnswer(ask, libraryTime);

  const [playhead, setPlayhead] = useState<Playhead>();
  const shownScenario = useRef<string>(null);
  // Before the paint, so that the figures and the meter never show two different runs.
  useLayoutEffect(() => {
    if (!reply) return;
    const shown = playhead ?? new Playhead(reply.recording);
    shown.show(reply.recording);
    if (reply.scenario !== shownScenario.current)
      shown.seek(tellingTick(reply.recording, reply.skill));
    shownScenario.current = reply.scenario;
    setPlayhead(shown);
  }, [reply, playhead]);
  useEffect(() => () => playhead?.pause(), [playhead]);

  return { playhead, error, frameData: reply?.frameData, scenario: reply?.scenario };
}

export type Preview = ReturnType<typeof usePreview>;
