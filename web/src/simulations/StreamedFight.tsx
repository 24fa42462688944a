import { Unplug } from "lucide-react";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { connection } from "../api/feed";
import { SOCKET_REFUSED } from "../api/Socket";
import { FightStream } from "../api/stream";
import { Playhead } from "../playback/Playhead";
import type { Recording } from "../playback/Recording";
import { useRoute } from "../shell/route";
import { onDemand } from "../ui/Boundary";
import { useObserved, useValue } from "../ui/observable";
import { Empty, Loading } from "../ui/states";
import { toast } from "../ui/toasts";
import { justStarted, type Simulation } from "./simulations";
import { StoredFight } from "./StoredFight";
import { Workspace } from "./Workspace";

const FightStage = onDemand(() => import("../live/FightStage"));

interface Watched {
  simulation: Simulation;
  stream: FightStream;
}

function Playing({ simulation, stream, recording }: Watched & { recording: Recording }) {
  const playhead = useMemo(() => new Playhead(recording), [recording]);
  // The playhead follows a paced stream until the user or the address moves it.
  useLayoutEffect(() => {
    if (stream.live || stream.speed !== "max") playhead.follow();
    playhead.onTakeOver = () => stream.hurry();
    return () => {
      playhead.onTakeOver = undefined;
      playhead.pause();
    };
  }, [stream, playhead]);
  const progress = useObserved(stream, (s) =>
    s.lost ? "cut" : s.live && s.paused ? "paused" : "running",
  );
  const refusal = useObserved(stream, (s) => s.refusal);
  useEffect(() => {
    if (refusal) toast(`The service refused a command: ${refusal.detail}`, "warning");
  }, [refusal]);

  return (
    <Workspace
      simulation={simulation}
      playhead={playhead}
      progress={progress}
      stage={<FightStage simulation={simulation} stream={stream} playhead={playhead} />}
    />
  );
}

function Arriving({ simulation, stream }: Watched) {
  const recording = useObserved(stream, (s) => s.recording);
  const lost = useObserved(stream, (s) => s.lost);
  const differs = useObserved(stream, (s) => s.differs);
  const serviceAnswers = ["open", "refused"].includes(useValue(connection));
  if (differs) return <StoredFight simulation={simulation} />;
  if (recording) return <Playing simulation={simulation} stream={stream} recording={recording} />;
  if (!lost || !serviceAnswers) return <Loading label="Opening the stream" />;
  return (
    <Empty icon={Unplug} title="The service refuses this fight's stream">
      {SOCKET_REFUSED} Trying again…
    </Empty>
  );
}

/** A fight as the service plays it, with the state of every tick. */
export function StreamedFight({ simulation }: { simulation: Simulation }) {
  const [stream, setStream] = useState<FightStream>();
  // The record is replaced when a live fight ends; its stream goes on.
  const opened = useRef(simulation);
  const plays = useRoute().params.has("play");
  const playedAtFirst = useRef(plays);
  useEffect(() => {
    const { current } = opened;
    const stream = new FightStream(current, justStarted.delete(current.id), playedAtFirst.current);
    setStream(stream);
    return () => stream.close();
  }, []);
  useEffect(() => {
    if (plays) stream?.takePart();
  }, [plays, stream]);

  return stream && <Arriving simulation={simulation} stream={stream} />;
}
