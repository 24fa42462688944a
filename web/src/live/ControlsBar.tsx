import { Gamepad2 } from "lucide-react";
import { useEffect, useMemo, useState } from "react";

import type { FightStream } from "../api/stream";
import type { CharacterSetting } from "../playback/types";
import type { StageView } from "../stage/StageView";
import { useKeys } from "../ui/keys";
import { Controller } from "./Controller";
import { controlsOf, keyName, padName, type Control } from "./controls";

interface ControlsBarProps {
  stream: FightStream;
  actor: string;
  character: CharacterSetting;
  view: StageView | undefined;
}

/** Plays an actor for as long as it is shown, and says with which keys. */
export function ControlsBar({ stream, actor, character, view }: ControlsBarProps) {
  const { skills, body } = useMemo(() => controlsOf(character), [character]);
  const [{ held, hasGamepad }, setState] = useState({
    held: new Set() as ReadonlySet<Control>,
    hasGamepad: false,
  });
  useEffect(() => {
    const controller = new Controller(stream, actor, [...skills, ...body], view);
    const show = () => setState({ held: controller.held, hasGamepad: controller.hasGamepad });
    controller.subscribe(show);
    show();
    return () => controller.dispose();
  }, [stream, actor, skills, body, view]);
  useKeys("Live play", [
    { keys: ["WASD", "Arrows"], label: "Move" },
    { keys: ["Mouse"], label: "Aim" },
    ...[...skills, ...body].flatMap(({ code, label }) =>
      code ? [{ keys: [keyName(code)], label }] : [],
    ),
  ]);

  const nameOf = ({ code, pad }: Control) =>
    hasGamepad && pad !== undefined ? padName(pad) : code && keyName(code);
  return (
    <ul className="live-controls" aria-label="Controls">
      {hasGamepad && (
        <li>
          <Gamepad2 aria-label="Gamepad" />
        </li>
      )}
      <li>
        <kbd>{hasGamepad ? "Stick" : "WASD"}</kbd> move
      </li>
      {[...skills, ...body.slice(0, 2)].map((control, index) =>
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
