import {
  ChevronFirst,
  ChevronLast,
  Pause,
  Play,
  Repeat,
  StepBack,
  StepForward,
} from "lucide-react";
import { command, CommandButton } from "../ui/Button";
import { seconds } from "../ui/format";
import { useKeys } from "../ui/keys";
import { useObserved } from "../ui/observable";
import { Select } from "../ui/Select";
import { SPEEDS, type Playhead } from "./Playhead";
import "./transport.css";

function Clock({ playhead }: { playhead: Playhead }) {
  const tick = useObserved(playhead, (p) => p.tick);
  return (
    <span className="clock numeric" role="timer" aria-label="Playhead">
      <b>{seconds(tick, playhead.recording.setting.tick_rate)}</b>
      <span className="muted">tick {tick}</span>
    </span>
  );
}

/** The buttons and keys that move a playhead. */
export function Transport({ playhead }: { playhead: Playhead }) {
  const playing = useObserved(playhead, (p) => p.playing);
  const speed = useObserved(playhead, (p) => p.speed);
  const looping = useObserved(playhead, (p) => p.looping);

  const shift = (by: number) => playhead.setSpeed(SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed);
  const commands = {
    toggle: command("Space", "Play or pause", playing ? Pause : Play, () => playhead.toggle()),
    back: command(",", "One tick back", StepBack, () => playhead.step(-1)),
    forward: command(".", "One tick on", StepForward, () => playhead.step(1)),
    start: command("Shift+,", "Go to the start", ChevronFirst, () => playhead.seek(0)),
    end: command("Shift+.", "Go to the end", ChevronLast, () => playhead.seekEnd()),
    loop: command("L", "Loop", Repeat, () => playhead.setLooping(!looping)),
  };
  useKeys("Playback", [
    ...Object.values(commands),
    { keys: ["["], label: "Slower", run: () => shift(-1) },
    { keys: ["]"], label: "Faster", run: () => shift(1) },
  ]);

  return (
    // A click leaves the focus where it was, so Space goes on meaning play.
    <div
      className="transport row"
      role="group"
      aria-label="Playback"
      onMouseDown={(event) => (event.target as Element).closest("button") && event.preventDefault()}
    >
      <CommandButton command={commands.start} />
      <CommandButton command={commands.back} />
      <CommandButton
        command={commands.toggle}
        variant="primary"
        label={playing ? "Pause" : "Play"}
      />
      <CommandButton command={commands.forward} />
      <CommandButton command={commands.end} />
      <CommandButton command={commands.loop} aria-pressed={looping} />
      <Select
        aria-label="Speed"
        data-short
        value={speed}
        options={SPEEDS}
        textOf={(choice) => `${choice}×`}
        onChange={(choice) => playhead.setSpeed(choice)}
      />
      <Clock playhead={playhead} />
    </div>
  );
}
