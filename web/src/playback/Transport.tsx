import {
  ChevronFirst,
  ChevronLast,
  Pause,
  Play,
  Repeat,
  StepBack,
  StepForward,
} from "lucide-react";
import { IconButton } from "../ui/Button";
import { seconds } from "../ui/format";
import { useKeys } from "../ui/keys";
import { useObserved } from "../ui/observable";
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

  const toggle = () => playhead.toggle();
  const back = () => playhead.step(-1);
  const forward = () => playhead.step(1);
  const toStart = () => playhead.seek(0);
  const toEnd = () => playhead.seekEnd();
  const loop = () => playhead.setLooping(!looping);
  const shift = (by: number) => playhead.setSpeed(SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed);
  useKeys("Playback", [
    { keys: ["Space"], label: "Play or pause", run: toggle },
    { keys: [","], label: "One tick back", run: back },
    { keys: ["."], label: "One tick on", run: forward },
    { keys: ["Shift+,"], label: "Go to the start", run: toStart },
    { keys: ["Shift+."], label: "Go to the end", run: toEnd },
    { keys: ["["], label: "Slower", run: () => shift(-1) },
    { keys: ["]"], label: "Faster", run: () => shift(1) },
    { keys: ["L"], label: "Loop", run: loop },
  ]);

  return (
    // A click leaves the focus where it was, so Space goes on meaning play.
    <div
      className="transport row"
      role="group"
      aria-label="Playback"
      onMouseDown={(event) => (event.target as Element).closest("button") && event.preventDefault()}
    >
      <IconButton
        icon={ChevronFirst}
        label="Go to the start"
        shortcut="Shift+,"
        onClick={toStart}
      />
      <IconButton icon={StepBack} label="One tick back" shortcut="," onClick={back} />
      <IconButton
        icon={playing ? Pause : Play}
        variant="primary"
        label={playing ? "Pause" : "Play"}
        shortcut="Space"
        onClick={toggle}
      />
      <IconButton icon={StepForward} label="One tick on" shortcut="." onClick={forward} />
      <IconButton icon={ChevronLast} label="Go to the end" shortcut="Shift+." onClick={toEnd} />
      <IconButton icon={Repeat} label="Loop" shortcut="L" aria-pressed={looping} onClick={loop} />
      <select
        aria-label="Speed"
        data-short
        value={speed}
        onChange={(event) => playhead.setSpeed(Number(event.target.value))}
      >
        {SPEEDS.map((choice) => (
          <option key={choice} value={choice}>
            {choice}×
          </option>
        ))}
      </select>
      <Clock playhead={playhead} />
    </div>
  );
}
