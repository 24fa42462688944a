/** A preview from the service: all of it, or just the ticks that are on the screen. */
import { api, unwrap, type Schemas } from "../../api/client";
import { outgrownBot } from "../../library/TrainFurther";
import { readEvent } from "../../playback/events";
import type { Playhead } from "../../playback/Playhead";
import { Recording } from "../../playback/Recording";
import { castAt, castsOf, meterOf } from "./meter";

type Request = Schemas["PreviewRequest"];

export interface PreviewRun {
  request: Request;
  recording: Recording;
  isWhole: boolean;
  /** The first actor to cast the request's skill. The meter and the tracks follow that actor. */
  caster: string | undefined;
  frameData: Schemas["FrameData"] | undefined;
  /** What went wrong in the fight itself, such as a division by zero. */
  warnings: string[];
}

/** Fetching all of a shorter fight takes about as long as fetching a part of it. */
const LONG_TICKS = 400;
/** Trails and the camera look this many ticks from the playhead. */
const STAGE_TICKS = 48;

/** The id of the scenario that a request runs, or "" for a dummy. */
export const scenarioOf = ({ scenario }: Request) => (typeof scenario === "string" ? scenario : "");

export async function fetchRun(
  request: Request,
  { span, signal }: { span?: { from: number; to: number }; signal?: AbortSignal } = {},
): Promise<PreviewRun> {
  const { skill, ...run } = request;
  const inScenario = run.scenario !== undefined;
  const [{ ticks, result, frame_data, warnings, ...setting }, frameData] = await Promise.all([
    unwrap(
      api.POST("/v1/previews", { body: { ...(inScenario ? run : request), ...span }, signal }),
    ),
    inScenario && skill !== undefined
      ? unwrap(api.POST("/v1/frame-data", { body: { skill, pack: run.pack }, signal }))
      : undefined,
  ]);
  const events = ticks.flatMap(({ tick, events }) => events.map((each) => readEvent(each, tick)));
  const recording = Recording.of(setting, result, events, ticks);
  return {
    request,
    recording,
    isWhole: ticks.length === result.ticks,
    caster: skill === undefined ? undefined : castsOf(recording, skill)[0]?.actor,
    frameData: frameData ?? frame_data,
    warnings: warnings.flatMap(({ tick, detail }) => {
      if (tick !== undefined) return `On tick ${tick} of the preview: ${detail}`;
      // A bot's own check cannot tell that the preview shows a policy in its place.
      const bot = outgrownBot(detail);
      return bot !== undefined && Object.hasOwn(run.pack?.bots ?? {}, bot) ? detail : [];
    }),
  };
}

/** In a long fight, fetches only the ticks that the stage and the meter need at the playhead. */
export async function fetchRunAt(request: Request, playhead: Playhead, caster: string | undefined) {
  const { recording, tick, playing, speed } = playhead;
  if (recording.length <= LONG_TICKS) return fetchRun(request);

  const castIn = (each: Recording) =>
    caster === undefined ? undefined : castAt(castsOf(each, request.skill!, caster), tick);
  const cast = castIn(recording);
  const wanted = [tick, ...(cast ? meterOf(recording, cast).ticks : [])];
  // A second more leaves room for a skill that grows, and for a playhead that moves on.
  const spare = Math.ceil(recording.setting.tick_rate * (playing ? Math.max(1, speed) : 1));
  const span = {
    from: Math.max(0, Math.min(...wanted) - STAGE_TICKS),
    to: Math.max(...wanted) + Math.max(spare, STAGE_TICKS),
  };
  const part = await fetchRun(request, { span });
  if (part.isWhole) return part;
  // The edit may have ended the fight sooner, or moved the cast.
  const fits = part.recording.tick(tick) && (!cast || castIn(part.recording));
  return fits ? { ...part, caster } : fetchRun(request);
}
