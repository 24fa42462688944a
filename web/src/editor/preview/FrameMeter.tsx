import { useMemo, type CSSProperties, type PointerEvent } from "react";

import { Figure, FIGURES, freeNote, luckNote, type FrameData } from "../../library/figures";
import { phaseColor } from "../../playback/colors";
import type { Playhead } from "../../playback/Playhead";
import { drag } from "../../ui/drag";
import { figure } from "../../ui/format";
import { useObserved } from "../../ui/observable";
import { cssValue } from "../../ui/theme";
import { castAt, castsOf, meterOf, type Meter, type Segment } from "./meter";

/** The meter is a multiple of this many frames wide, so that a small edit does not rescale it. */
const FRAME_STEP = 20;

/** Explains why the stage's damage may differ from the figures'. */
export function LuckNote({ data }: { data: FrameData | undefined }) {
  const note = data && luckNote(data);
  return note ? <p className="measures-note muted">{note} The stage shows a single cast.</p> : null;
}

/** Explains why the advantage is not what the frame meter's two ends suggest. */
export function FreeNote({ data }: { data: FrameData | undefined }) {
  const note = data && freeNote(data);
  return note ? <p className="measures-note muted">{note}</p> : null;
}

/** The measured figures. Each that the unsaved edits change also shows its saved value. */
export function Figures({ now, saved }: Record<"now" | "saved", FrameData | undefined>) {
  return (
    <dl className="frame-figures numeric" aria-label="Frame data">
      {FIGURES.map(({ field, title }) => (
        <div key={field}>
          <dt>{title}</dt>
          <dd>
            <output aria-label={title} aria-live={field === "on_hit" ? "polite" : "off"}>
              <Figure data={now} field={field} />
            </output>
            {now && saved && saved[field] !== now[field] && (
              <small>
                was <Figure data={saved} field={field} />
              </small>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function colorOf({ name, isPhase }: Segment): string {
  if (isPhase) return phaseColor(name);
  return cssValue(name === "blockstun" ? "block" : name === "dead" ? "faint" : "stun");
}

function Needle({ playhead, meter }: { playhead: Playhead; meter: Meter }) {
  const tick = useObserved(playhead, (each) => each.tick);
  if (tick < meter.ticks[0]! || tick > meter.ticks.at(-1)!) return null;
  return (
    <i
      className="meter-needle"
      style={{ "--start": meter.ticks.findLastIndex((each) => each <= tick) } as CSSProperties}
    />
  );
}

interface FrameMeterProps {
  playhead: Playhead;
  skill: string;
  caster: string | undefined;
  frameData: FrameData;
  /** On a dummy, the preview is the very cast that `frameData` measures. In a scenario it is not. */
  inScenario: boolean;
}

/** Shows the attacker's row over the victim's, with a cell for each of the skill's frames. */
export function FrameMeter({ playhead, skill, caster, frameData, inScenario }: FrameMeterProps) {
  const recording = useObserved(playhead, (each) => each.recording);
  const casts = useMemo(() => castsOf(recording, skill, caster), [recording, skill, caster]);
  const cast = useObserved(playhead, (each) => castAt(casts, each.tick));
  const { startup, active, fps } = frameData;
  const perFrame = recording.setting.tick_rate / (fps ?? recording.setting.tick_rate);
  const meter = useMemo(() => {
    const known = !inScenario && startup !== null && active !== null;
    const measured = known ? { startup: startup * perFrame, active: active * perFrame } : undefined;
    return cast && meterOf(recording, cast, measured);
  }, [recording, cast, startup, active, inScenario, perFrame]);
  if (!meter) {
    const refusal = recording.events.find(
      (event) => event.type === "cast_refused" && event.skill === skill,
    );
    return (
      <p className="frame-meter muted">
        {refusal && "reason" in refusal
          ? `The cast is refused: ${refusal.reason}.`
          : "Nobody casts this skill in this preview."}
      </p>
    );
  }

  const frames = FRAME_STEP * Math.max(2, Math.ceil(meter.ticks.length / perFrame / FRAME_STEP));
  const columns = frames * perFrame;
  function scrub(event: PointerEvent<HTMLElement>) {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const move = ({ clientX }: { clientX: number }) => {
      const column = Math.max(0, Math.floor(((clientX - left) / width) * columns));
      playhead.seek(meter!.ticks[column] ?? meter!.ticks.at(-1)!);
    };
    playhead.pause();
    move(event);
    drag(event, move);
  }

  return (
    <div className="frame-meter" role="group" aria-label="Frame meter">
      <div className="meter-names">
        {meter.rows.map(({ actor }) => (
          <bdi key={actor} className="ellipsis">
            {actor}
          </bdi>
        ))}
      </div>
      <div
        className="meter-rows"
        style={
          { "--columns": columns, "--cells": frames > 200 ? frames / 10 : frames } as CSSProperties
        }
        onPointerDown={scrub}
      >
        {meter.rows.map(({ actor, segments, hits }) => (
          <div key={actor} className="meter-row" role="list" aria-label={actor}>
            {segments
              .filter((segment) => segment.name)
              .map((segment) => {
                const length = figure(segment.length / perFrame, 1);
                return (
                  <span
                    key={segment.start}
                    role="listitem"
                    title={`${segment.name}: ${length} frames`}
                    style={
                      {
                        "--start": segment.start,
                        "--length": segment.length,
                        "--tone": colorOf(segment),
                      } as CSSProperties
                    }
                  >
                    <bdi>{segment.name}</bdi> <b>{length}</b>
                  </span>
                );
              })}
            {hits.map(({ column, blocked, hitstop }, index) => (
              <i
                key={index}
                className={`meter-hit ${blocked ? "blocked" : ""}`}
                title={`${blocked ? "Blocked" : "Hit"}${hitstop ? `, with ${hitstop} ticks of hitstop` : ""}`}
                style={{ "--start": column } as CSSProperties}
              />
            ))}
          </div>
        ))}
        <Needle playhead={playhead} meter={meter} />
      </div>
    </div>
  );
}
