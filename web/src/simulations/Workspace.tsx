import { Link, X } from "lucide-react";
import { useEffect, useMemo, type ReactNode } from "react";
import { Group, Panel } from "react-resizable-panels";
import { ItemDetails } from "../details/ItemDetails";
import type { Playhead } from "../playback/Playhead";
import { nameOf, type Selection } from "../playback/selection";
import { hrefWith } from "../shell/route";
import { Timeline } from "../timeline/Timeline";
import { Boundary } from "../ui/Boundary";
import { IconButton } from "../ui/Button";
import { Badge } from "../ui/Notice";
import { useValue } from "../ui/observable";
import { Pane, Splitter, usePanelSizes } from "../ui/Panel";
import { toast } from "../ui/toasts";
import { FightAddress } from "./FightAddress";
import { EventLog } from "./EventLog";
import { Outcome, type Progress } from "./Outcome";
import type { Simulation } from "./simulations";
import { Warnings } from "./Warnings";

interface WorkspaceProps {
  simulation: Simulation;
  playhead: Playhead;
  /** Why there is no result yet, if there is none. */
  progress?: Progress;
  stage: ReactNode;
}

async function copyLink(address: FightAddress, playhead: Playhead) {
  playhead.pause();
  address.write();
  try {
    await navigator.clipboard.writeText(new URL(hrefWith({ play: null }), location.href).href);
    toast("The link to this moment is copied.");
  } catch {
    // Only pages on localhost or HTTPS have a clipboard.
    toast("The browser does not let this page copy. The link is in the address bar.", "warning");
  }
}

/** The panes of one fight. A failure in one leaves the others standing. */
export function Workspace({ simulation, playhead, progress, stage }: WorkspaceProps) {
  const { recording } = playhead;
  const address = useMemo(
    () => new FightAddress(simulation.id, playhead),
    [simulation.id, playhead],
  );
  useEffect(() => address.attach(), [address]);
  const selection = useValue(address.selection);
  const onSelect = (selected: Selection | null) => address.selection.set(selected);
  const shared = { playhead, selection, onSelect };
  const clear = (
    <IconButton
      icon={X}
      label="Clear the selection"
      shortcut="Esc"
      onClick={() => onSelect(null)}
    />
  );

  return (
    <>
      <Boundary>
        <Warnings simulation={simulation} recording={recording} />
      </Boundary>
      <Group orientation="vertical" className="grow" {...usePanelSizes("simulation-rows")}>
        <Panel id="views" defaultSize="42" minSize={200} collapsible>
          <Group {...usePanelSizes("simulation-columns")}>
            <Panel id="stage" defaultSize="46" minSize={320}>
              <Boundary>{stage}</Boundary>
            </Panel>
            <Splitter />
            <Panel id="log" defaultSize="27" minSize={200} collapsible>
              <Boundary>
                <EventLog {...shared} />
              </Boundary>
            </Panel>
            <Splitter />
            <Panel id="details" defaultSize="27" minSize={220}>
              {/* Each selection gets a new pane: scrolled to the top, and with no earlier failure. */}
              <Pane
                key={selection && nameOf(recording, selection)}
                title={selection ? "Details" : "Result"}
                actions={selection && clear}
              >
                <Boundary>
                  {selection ? (
                    <ItemDetails selection={selection} recording={recording} />
                  ) : (
                    <Outcome recording={recording} progress={progress} />
                  )}
                </Boundary>
              </Pane>
            </Panel>
          </Group>
        </Panel>
        <Splitter />
        <Panel id="timeline" minSize={140}>
          <Boundary>
            <Timeline {...shared}>
              <IconButton
                icon={Link}
                label="Copy a link to this moment"
                onClick={() => void copyLink(address, playhead)}
              />
              {progress === "cut" && <Badge tone="warning">The stream is cut. Resuming…</Badge>}
            </Timeline>
          </Boundary>
        </Panel>
      </Group>
    </>
  );
}
