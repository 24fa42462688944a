/** A simulation's stage. A live simulation adds controls, forecasts and recorded inputs. */

import { Maximize2, Minimize2, Pause, Play, SkipForward, Square } from "lucide-react";
import { useEffect, useState, type ComponentProps, type ReactNode } from "react";

import { objectOf } from "../api/json";
import type { FightStream } from "../api/stream";
import type { Playhead } from "../playback/Playhead";
import { href, navigate, useRoute } from "../shell/route";
import { useUsedPack, type Simulation } from "../simulations/simulations";
import Stage from "../stage/Stage";
import type { StageView } from "../stage/StageView";
import { Button, IconButton } from "../ui/Button";
import { useKeys } from "../ui/keys";
import { Badge } from "../ui/Notice";
import { useObserved } from "../ui/observable";
import { Select } from "../ui/Select";
import { isWaiting } from "./Controller";
import { ControlsBar } from "./ControlsBar";
import { Forecasts } from "./Forecasts";
import { Recorded } from "./Recorded";
import "./live.css";

interface FightStageProps {
  simulation: Simulation;
  stream: FightStream;
  playhead: Playhead;
}

interface RunningProps extends FightStageProps {
  playing: string | undefined;
  children: ReactNode;
}

/** The clock ends the wait, and so do ticks that a tool steps. */
function useWaiting(stream: FightStream, { recording }: Playhead): boolean {
  useObserved(recording, () => isWaiting(stream));
  return useObserved(stream, isWaiting);
}

/** In a narrow bar, the button shows only its icon. */
function BarButton({ label, ...rest }: ComponentProps<typeof Button> & { label: string }) {
  return (
    <Button aria-label={label} title={label} {...rest}>
      <span className="live-label">{label}</span>
    </Button>
  );
}

function Running({ simulation, stream, playhead, playing, children }: RunningProps) {
  const paused = useObserved(stream, (each) => each.paused);
  const waiting = useWaiting(stream, playhead);
  const lost = useObserved(stream, (each) => each.lost);
  const following = useObserved(playhead, (each) => each.following);
  const togglePause = () => stream.send({ type: paused ? "play" : "pause" });
  // The address holds the choice, so that a reload goes on playing and a plain link only watches.
  const play = (actor: string) =>
    navigate(href("simulations", simulation.id, actor ? { play: actor } : {}), { replace: true });
  useKeys("Live play", [
    { keys: ["P"], label: "Pause or resume the fight", run: togglePause },
    ...(playing === undefined
      ? []
      : [{ keys: ["Escape"], label: "Stop playing, and watch", run: () => play("") }]),
  ]);

  return (
    <>
      <Select
        aria-label="Your part"
        value={playing ?? ""}
        options={["", ...stream.players]}
        textOf={(id) => (id ? `Playing ${id}` : "Watching")}
        onChange={(id, select) => {
          play(id);
          select.blur();
        }}
      />
      {!following && (
        <BarButton icon={SkipForward} label="Back to now" onClick={() => playhead.follow()} />
      )}
      <span className="grow ellipsis" role="status">
        {lost && <Badge tone="warning">The connection is lost. Resuming…</Badge>}
      </span>
      <BarButton
        icon={paused ? Play : Pause}
        label={waiting ? "Start" : paused ? "Resume" : "Pause"}
        title="For everyone who watches (P)"
        onClick={togglePause}
      />
      <BarButton
        icon={Square}
        label="End the fight"
        onClick={() => stream.send({ type: "stop" })}
      />
      {children}
    </>
  );
}

export default function FightStage(props: FightStageProps) {
  const { simulation, stream, playhead } = props;
  const { setting } = playhead.recording;
  const live = useObserved(stream, (each) => each.live);
  const result = useObserved(playhead.recording, (each) => each.result);
  const [view, setView] = useState<StageView>();
  const [enlarged, setEnlarged] = useState(true);
  const waiting = useWaiting(stream, playhead);
  const wanted = useRoute().params.get("play");
  const played = setting.actors.find(({ id }) => live && id === wanted);
  // The stage stays large while the player watches the finishing blow.
  const finishing = useObserved(playhead, (each) => each.following) && result && wanted !== null;
  const character = played && setting.characters[played.character];
  const pack = useUsedPack(simulation);
  // Motion inputs, such as a quarter circle, are made for a side view, in which down crouches.
  const hasMotions = Object.values(objectOf(pack.data?.skills)).some(
    (skill) => objectOf(skill).motion,
  );
  // A fight that waits has yet to run a tick, and so has nothing to show. A page that only watches
  // leaves the clock alone, since a tool may be stepping it.
  useEffect(() => {
    if (played && waiting && playhead.recording.length === 0) stream.send({ type: "step" });
  }, [played, waiting, stream, playhead]);

  return (
    <div className={`fill ${(played || finishing) && enlarged ? "enlarged-stage" : ""}`}>
      <Stage
        playhead={playhead}
        subject={wanted ?? undefined}
        camera={simulation.live && hasMotions ? "side" : undefined}
        onView={setView}
      >
        <div className="stage-foot">
          <Forecasts playhead={playhead} />
          {played && waiting && (
            <p className="live-ready">The fight starts with your first move.</p>
          )}
          {played && character && !pack.isPending && (
            <ControlsBar stream={stream} actor={played.id} character={character} view={view} />
          )}
        </div>
      </Stage>
      {simulation.live && (live || result) && (
        <div className="toolbar live-bar" role="group" aria-label="Live play">
          {live ? (
            <Running {...props} playing={played?.id}>
              {played && (
                <IconButton
                  icon={enlarged ? Minimize2 : Maximize2}
                  label={enlarged ? "Show the timeline" : "Enlarge the stage"}
                  onClick={() => setEnlarged(!enlarged)}
                />
              )}
            </Running>
          ) : (
            <Recorded id={simulation.id} hash={result!.hash} />
          )}
        </div>
      )}
    </div>
  );
}
