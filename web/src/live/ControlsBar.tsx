import { Gamepad2 } from "lucide-react";
import { useEffect, useMemo, useState } from "react";

import type { FightStream } from "../api/stream";
import type { CharacterSetting } from "../playback/types";
import type { StageView } from "../stage/StageView";
import { useKeys } from "../ui/keys";
import { Controller, IDLE } from "./Controller";
import { controlsOf, keyName, padName, type Control } from "./controls";

interface ControlsBarProps {
  stream: FightStream;
  actor: string;
  character: CharacterSetting;
  view: StageView | undefined;
}

/** The body's other controls are under `?`. */
const LISTED = ["guard", "jump", "crouch"];
const SIDE_WAYS: Record<string, { key: string; stick: string }> = {
  jump: { key: "W", stick: "Up" },
  crouch: { key: "S", stick: "Down" },
};

/** Controls an actor for as long as this bar is shown, and lists the keys. */
export function ControlsBar({ stream, actor, character, view }: ControlsBarProps) {
  const { skills, body } = useMemo(() => controlsOf(character), [character]);
  const [{ held, hasGamepad, sideOn }, setStatus] = useState(IDLE);
  useEffect(() => {
    const controller = new Controller(stream, actor, [...skills, ...body], view, setStatus);
    return () => controller.dispose();
  }, [stream, actor, skills, body, view]);
  useKeys("Live play", [
    { keys: ["WASD", "Arrows"], label: "Move" },
    { keys: ["Mouse"], label: "Aim" },
    ...[...skills, ...body].flatMap(({ code, label }) =>
      code ? [{ keys: [keyName(code)], label }] : [],
    ),
  ]);

  function nameOf(control: Control) {
    const { code, pad, label } = control;
    const way = sideOn && body.includes(control) ? SIDE_WAYS[label] : undefined;
    if (way) return hasGamepad ? way.stick : way.key;
    return hasGamepad && pad !== undefined ? padName(pad) : code && keyName(code);
  }
  const listed = body.filter(({ label }) => LISTED.includes(label));
  return (
    <ul className="live-controls" aria-label="Controls">
      {hasGamepad && (
        <li>
          <Gamepad2 aria-label="Gamepad" />
        </li>
      )}
      <li>
        <kbd>{hasGamepad ? "Stick" : sideOn ? "A D" : "WASD"}</kbd> move
      </li>
      {[...skills, ...listed].map((control, index) =>
        nameOf(control) ? (
          <li key={index} className={held.has(control) ? "held" : undefined}>
            <kbd>{nameOf(control)}</kbd> <bdi>{control.label}</bdi>
          </li>
        ) : null,
      )}
      <li>
        <kbd>?</kbd> more
      </li>
    </ul>
  );
}
