import { useMemo, type CSSProperties, type PointerEvent } from "react";

import { Figure, FIGURES, luckNote, type FrameData } from "../../library/figures";
import { phaseColor } from "../../playback/colors";
import type { Playhead } from "../../playback/Playhead";
import { drag } from "../../ui/drag";
import { figure } from "../../ui/format";
import { useObserved } from "../../ui/observable";
import { cssValue } from "../../ui/theme";
import { castAt, castsOf, meterOf, type Meter, type Run } from "./meter";

/** The meter is at least so many frames wide, so that a small change does not rescale it. */
const FRAME_STEP = 20;

/** Why the stage may show another number than the figures do. */
export function LuckNote({ data }: { data: FrameData | undefined }) {
  const note = data && luckNote(data);
  return note ? <p className="luck-note muted">{note} The stage shows a single cast.</p> : null;
}

/** The measured figures, and for each that the unsaved edits change, what it was. */
export function Figures({
  now,
  saved,
}: {
  now: FrameData | undefined;
  saved: FrameData | undefined;
}) {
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

function colorOf({ name, isPhase }: Run): string {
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
  data: FrameData;
  /** The preview is the very cast that `data` measures, as it is on a dummy. */
  isMeasured: boolean;
}

/** Attacker over victim, a cell for each of the skill's frames. */
export function FrameMeter({ playhead, skill, caster, data, isMeasured }: FrameMeterProps) {
  const recording = useObserved(playhead, (each) => each.recording);
  const casts = useMemo(() => castsOf(recording, skill, caster), [recording, skill, caster]);
  const cast = useObserved(playhead, (each) => castAt(casts, each.tick));
  const perFrame = recording.setting.tick_rate / (data.fps ?? recording.setting.tick_rate);
  const meter = useMemo(() => {
    const { startup, active } = data;
    const known = isMeasured && startup !== null && active !== null;
    return (
      cast &&
      meterOf(
        recording,
        cast,
        known ? { startup: startup * perFrame, active: active * perFrame } : undefined,
      )
    );
  }, [recording, cast, data, isMeasured, perFrame]);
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
        {meter.rows.map(({ actor, runs, hits }) => (
          <div key={actor} className="meter-row" role="list" aria-label={actor}>
            {runs
              .filter((run) => run.name)
              .map((run) => {
                const length = figure(run.length / perFrame, 1);
                return (
                  <span
                    key={run.start}
                    role="listitem"
                    title={`${run.name}: ${length} frames`}
                    style={
                      {
                        "--start": run.start,
                        "--length": run.length,
                        "--tone": colorOf(run),
                      } as CSSProperties
                    }
                  >
                    <bdi>{run.name}</bdi> <b>{length}</b>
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
