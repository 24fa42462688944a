import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "react";

import type { Schemas } from "../../api/client";
import { Playhead } from "../../playback/Playhead";
import type { Recording } from "../../playback/Recording";
import { useAnswer, type Answer } from "../model/useAnswer";
import { fetchRun, fetchRunAt, scenarioOf, type PreviewRun } from "./runs";

type Request = Schemas["PreviewRequest"];

/** Work that can wait starts once no edit has come for this long. */
export const PAUSE_MS = 250;

/** A preview opens on the skill's first hit, or else on the first thing that the skill starts. */
function openingTick({ events }: Recording, skill: string | undefined): number {
  if (skill === undefined) return 0;
  const own = events.filter((event) => !("skill" in event) || event.skill === skill);
  const first = (...types: string[]) => own.find(({ type }) => types.includes(type))?.tick;
  return (
    first("hit") ??
    first("projectile_start", "area_start", "buff_start") ??
    first("skill_start") ??
    0
  );
}

/** Once the edits pause, a run that came in part is fetched whole. */
function useCompleted(run: PreviewRun | undefined, latest: Request): Answer<PreviewRun> {
  const [completed, setCompleted] = useState<Answer<PreviewRun> & { part: PreviewRun }>();
  const answer = completed?.part === run ? completed : undefined;
  useEffect(() => {
    if (!run || run.isWhole || answer) return;
    const wanted = new AbortController();
    const complete = () =>
      fetchRun(run.request, { signal: wanted.signal }).then(
        (reply) => setCompleted({ part: run, reply }),
        (error: Error) => wanted.signal.aborted || setCompleted({ part: run, error }),
      );
    const timer = setTimeout(() => void complete(), PAUSE_MS);
    return () => {
      clearTimeout(timer);
      wanted.abort();
    };
  }, [run, answer, latest]);
  return { reply: answer?.reply ?? run, error: answer?.error };
}

/** Runs `request` on the service's core, and again whenever it or the library changes. A request
 * with a new `showing` plays from its start. */
export function usePreview(request: Request, libraryTime: number, showing?: string) {
  const [playhead, setPlayhead] = useState<Playhead>();
  const shown = useRef<{ run: PreviewRun; playhead: Playhead }>(null);
  const ask = useCallback(() => {
    const before = shown.current;
    return before && scenarioOf(request) && scenarioOf(request) === scenarioOf(before.run.request)
      ? fetchRunAt(request, before.playhead, before.run.caster)
      : fetchRun(request);
  }, [request]);
  const first = useAnswer(ask, libraryTime);
  const { reply: run, error } = useCompleted(first.reply, request);

  // This runs before the paint, so that the figures and the meter never show two different runs.
  useLayoutEffect(() => {
    if (!run) return;
    const before = shown.current;
    const playhead = before?.playhead ?? new Playhead(run.recording);
    playhead.show(run.recording);
    if (!before || scenarioOf(before.run.request) !== scenarioOf(run.request))
      playhead.seek(openingTick(run.recording, run.request.skill));
    shown.current = { run, playhead };
    setPlayhead(playhead);
  }, [run]);
  const started = useRef<string>(undefined);
  useEffect(() => {
    if (!playhead || run?.request !== request || started.current === showing) return;
    started.current = showing;
    if (showing === undefined) return playhead.pause();
    playhead.seek(0);
    playhead.play();
  }, [playhead, run, request, showing]);
  useEffect(() => () => playhead?.pause(), [playhead]);

  return {
    playhead,
    error: first.error ?? error,
    frameData: run?.frameData,
    warnings: run?.warnings,
    caster: run?.caster,
    inScenario: run?.request.scenario !== undefined,
  };
}

export type Preview = ReturnType<typeof usePreview>;
