import { useCallback, useEffect, useState } from "react";

import { api, unwrap, type Schemas } from "../../api/client";
import { Playhead } from "../../playback/Playhead";
import { Recording } from "../../playback/Recording";
import type { Setting, Tick } from "../../playback/types";
import { useAnswer } from "../model/useAnswer";

/** A first look is at the moment that says most: the first blow, or else the first thing let loose. */
function tellingTick({ events }: Recording): number {
  const first = (...types: string[]) => events.find(({ type }) => types.includes(type))?.tick;
  return first("hit") ?? first("projectile_start", "area_start", "buff_start") ?? 0;
}

/** Runs `request` on the service's core, and again whenever it changes. */
export function usePreview(request: Schemas["PreviewRequest"]) {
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
    const recording = Recording.whole(
      setting as unknown as Setting,
      ticks as unknown as Tick[],
      result,
    );
    return { recording, frameData: frameData ?? frame_data };
  }, [request]);
  const { reply, error } = useAnswer(ask);

  const [playhead, setPlayhead] = useState<Playhead>();
  useEffect(() => {
    if (!reply) return;
    if (playhead) return playhead.show(reply.recording);
    const first = new Playhead(reply.recording);
    first.seek("skill" in request ? tellingTick(reply.recording) : 0);
    setPlayhead(first);
  }, [reply, playhead, request]);
  useEffect(() => () => playhead?.pause(), [playhead]);

  return { playhead, error, frameData: reply?.frameData };
}

export type Preview = ReturnType<typeof usePreview>;
