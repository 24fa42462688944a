import { Unplug, X } from "lucide-react";
import { useEffect, useMemo, useRef, useState } from "react";
import { Group, Panel } from "react-resizable-panels";
import { connection } from "../api/feed";
import { SOCKET_REFUSED } from "../api/Socket";
import { FightStream } from "../api/stream";
import { UsedPack } from "../details/CastCause";
import { ItemDetails } from "../details/ItemDetails";
import type { Item } from "../playback/Lane";
import { Playhead } from "../playback/Playhead";
import type { Recording } from "../playback/Recording";
import { useRoute, useTitle } from "../shell/route";
import { Timeline } from "../timeline/Timeline";
import { Boundary, onDemand } from "../ui/Boundary";
import { IconButton } from "../ui/Button";
import { Badge } from "../ui/Notice";
import { useObserved, useValue } from "../ui/observable";
import { Pane, Splitter, usePanelSizes } from "../ui/Panel";
import { Empty, Loaded, Loading } from "../ui/states";
import { toast } from "../ui/toasts";
import { EventLog } from "./EventLog";
import { Outcome } from "./Outcome";
import { SimulationHeader } from "./SimulationHeader";
import {
  chosenScenario,
  justStarted,
  titleOf,
  useSimulation,
  useUsedPack,
  type Simulation,
} from "./simulations";

const FightStage = onDemand(() => import("../live/FightStage"));

interface Watched {
  simulation: Simulation;
  stream: FightStream;
}

/** While a stream sets the pace the playhead follows it, until the person takes over. */
function usePlayhead(stream: FightStream, recording: Recording): Playhead {
  const playhead = useMemo(() => new Playhead(recording), [recording]);
  useEffect(() => {
    if (stream.live || stream.speed !== "max") playhead.follow();
    playhead.onTakeOver = () => stream.hurry();
    return () => {
      playhead.onTakeOver = undefined;
      playhead.pause();
    };
  }, [stream, playhead]);

  const linked = Number.parseInt(useRoute().params.get("tick") ?? "");
  const arrived = useObserved(
    recording,
    (r) => linked >= 0 && (r.length > linked || r.result !== null),
  );
  useEffect(() => {
    if (arrived) playhead.seek(linked);
  }, [playhead, linked, arrived]);
  return playhead;
}

function Workspace({ simulation, stream, recording }: Watched & { recording: Recording }) {
  const playhead = usePlayhead(stream, recording);
  const lost = useObserved(stream, (s) => s.lost);
  const refusal = useObserved(stream, (s) => s.refusal);
  useEffect(() => {
    if (refusal) toast(`The service refused a command: ${refusal.detail}`, "warning");
  }, [refusal]);
  const [selection, setSelection] = useState<Item | null>(null);
  const shared = { playhead, selection, onSelect: setSelection };
  const clear = (
    <IconButton
      icon={X}
      label="Clear the selection"
      shortcut="Esc"
      onClick={() => setSelection(null)}
    />
  );

  return (
    <Group orientation="vertical" className="grow" {...usePanelSizes("simulation-rows")}>
      <Panel id="views" defaultSize="42" minSize={200} collapsible>
        <Group {...usePanelSizes("simulation-columns")}>
          <Panel id="stage" defaultSize="46" minSize={320}>
            <Boundary>
              <FightStage simulation={simulation} stream={stream} playhead={playhead} />
            </Boundary>
          </Panel>
          <Splitter />
          <Panel id="log" defaultSize="27" minSize={200} collapsible>
            <EventLog {...shared} />
          </Panel>
          <Splitter />
          <Panel id="details" defaultSize="27" minSize={220}>
            <Pane title={selection ? "Details" : "Result"} actions={selection && clear}>
              {selection ? (
                <ItemDetails item={selection} recording={recording} />
              ) : (
                <Outcome recording={recording} />
              )}
            </Pane>
          </Panel>
        </Group>
      </Panel>
      <Splitter />
      <Panel id="timeline" minSize={140}>
        <Timeline {...shared}>
          {lost && <Badge tone="warning">The stream is cut. Resuming…</Badge>}
        </Timeline>
      </Panel>
    </Group>
  );
}

function Arriving({ simulation, stream }: Watched) {
  const recording = useObserved(stream, (s) => s.recording);
  const lost = useObserved(stream, (s) => s.lost);
  const serviceAnswers = useValue(connection) !== "lost";
  if (recording) return <Workspace simulation={simulation} stream={stream} recording={recording} />;
  if (!lost || !serviceAnswers) return <Loading label="Opening the stream" />;
  return (
    <Empty icon={Unplug} title="The service refuses this fight's stream">
      {SOCKET_REFUSED} Trying again…
    </Empty>
  );
}

function Watch({ simulation }: { simulation: Simulation }) {
  useTitle(titleOf(simulation));
  const [stream, setStream] = useState<FightStream>();
  // The record is replaced when a live fight ends; its stream goes on.
  const opened = useRef(simulation);
  const toPlay = useRef(useRoute().params.has("play"));
  useEffect(() => {
    const { id, scenario } = opened.current;
    const stream = new FightStream(opened.current, justStarted.delete(id), toPlay.current);
    setStream(stream);
    if (scenario !== null) chosenScenario.set(scenario);
    return () => stream.close();
  }, []);

  return (
    <UsedPack value={useUsedPack(simulation).data}>
      <div className="fill">
        <SimulationHeader simulation={simulation} />
        {stream && <Arriving simulation={simulation} stream={stream} />}
      </div>
    </UsedPack>
  );
}

export function SimulationView({ id }: { id: string }) {
  return (
    <Loaded query={useSimulation(id)}>{(simulation) => <Watch simulation={simulation} />}</Loaded>
  );
}
