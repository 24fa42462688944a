/** The frames of an attack on which each of a character's dodges gets away. */

import type { CSSProperties, MouseEvent } from "react";

import type { Schemas } from "../../api/client";
import type { FrameData } from "../../library/figures";
import { figure } from "../../ui/format";
import "./dodges.css";

export type Dodge = NonNullable<Schemas["PreviewRequest"]["dodge"]>;
type Dodges = Schemas["Dodges"];
type Way = Dodges["ways"][number];

/** A simple reaction takes people about this many seconds. */
const HUMAN_REACTION = 0.23;

function verdictOf({ dodger, distance, lands, time_to_react: time }: Dodges): string {
  const landing = `It lands on frame ${lands}, from ${figure(distance, 2)} m.`;
  if (time === null) return `${landing} It cannot be dodged: no one dodge of ${dodger} gets away.`;
  const guess = time < HUMAN_REACTION ? ", which is too little for a person" : "";
  const left = Math.round(1000 * time);
  return `${landing} The last dodge that works leaves ${left} ms to react${guess}.`;
}

interface RowProps {
  way: Way;
  shown: Dodge | undefined;
  columns: number;
  onShow: (dodge: Dodge) => void;
}

function WayRow({ way: { by, skill, directions, frames }, shown, columns, onShow }: RowProps) {
  const name = `${skill ?? by} ${directions.length === 5 ? "any way" : directions.join(", ")}`;
  const show = (frame: number) =>
    onShow({ by, ...(skill && { skill }), direction: directions[0]!, frame });
  // A click from the keyboard has no place, so its button shows the window's last frame.
  function pick({ clientX, currentTarget, detail }: MouseEvent) {
    if (detail === 0) return;
    const { left, width } = currentTarget.getBoundingClientRect();
    show(Math.max(1, Math.ceil(((clientX - left) / width) * columns)));
  }
  const isShown = shown?.by === by && shown.skill === skill && directions.includes(shown.direction);
  return (
    <>
      <bdi className="ellipsis" title={name}>
        {name}
      </bdi>
      <div className="meter-row" role="group" aria-label={name} onClick={pick}>
        {frames.map(([first, last]) => (
          <button
            key={first}
            style={{ "--start": first! - 1, "--length": last! - first! + 1 } as CSSProperties}
            title={`From frames ${first} to ${last}`}
            onClick={({ detail }) => detail === 0 && show(last!)}
          >
            {first === last ? first : `${first}–${last}`}
          </button>
        ))}
        {isShown && (
          <i className="dodge-shown" style={{ "--start": shown.frame - 1 } as CSSProperties} />
        )}
      </div>
    </>
  );
}

interface DodgeWindowsProps extends Pick<RowProps, "shown" | "onShow"> {
  frameData: FrameData;
}

export function DodgeWindows({ frameData: { dodges, notes }, ...rest }: DodgeWindowsProps) {
  if (dodges === undefined) return null;
  if (dodges === null) return <p className="dodges muted">No dodge was tried: {notes.dodges}.</p>;
  const { lands } = dodges;
  const ways = dodges.ways.filter(({ frames }) => frames.length > 0);
  return (
    <div className="dodges" role="group" aria-label="Dodges">
      <p className={dodges.undodgeable ? "undodgeable" : "muted"}>
        {verdictOf(dodges)}
        {ways.length > 0 && " Click a frame to watch a dodge that starts on it."}
      </p>
      <div
        className="dodge-rows"
        style={{ "--columns": lands, "--cells": lands > 200 ? lands / 10 : lands } as CSSProperties}
      >
        {ways.map((way, index) => (
          <WayRow key={index} way={way} columns={lands} {...rest} />
        ))}
      </div>
    </div>
  );
}
