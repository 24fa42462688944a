/** How the skill editor shares out its room, without the combo graph and with it. */

import type { ReactNode } from "react";
import { Group, Panel } from "react-resizable-panels";

import { Splitter, usePanelSizes } from "../ui/Panel";

type Panes = Record<"graph" | "preview" | "tracks" | "inspector", ReactNode>;

function WithoutGraph({ preview, tracks, inspector }: Panes) {
  const [columns, rows] = [usePanelSizes("skill-columns"), usePanelSizes("skill-rows")];
  return (
    <Group className="grow" {...columns}>
      <Panel id="work" minSize={480}>
        <Group orientation="vertical" {...rows}>
          <Panel id="preview" defaultSize="64" minSize={240}>
            {preview}
          </Panel>
          <Splitter />
          <Panel id="tracks" minSize={150}>
            {tracks}
          </Panel>
        </Group>
      </Panel>
      <Splitter />
      <Panel id="inspector" defaultSize={innerWidth < 1024 ? 280 : 350} minSize={280}>
        {inspector}
      </Panel>
    </Group>
  );
}

/** The graph takes the preview's place over the tracks, and the preview goes over the inspector. */
function WithGraph({ graph, preview, tracks, inspector }: Panes) {
  const columns = usePanelSizes("combo-columns");
  const [left, right] = [usePanelSizes("combo-left"), usePanelSizes("combo-right")];
  return (
    <Group className="grow" {...columns}>
      <Panel id="work" minSize={420}>
        <Group orientation="vertical" {...left}>
          <Panel id="graph" defaultSize="66" minSize={200}>
            {graph}
          </Panel>
          <Splitter />
          <Panel id="tracks" minSize={150}>
            {tracks}
          </Panel>
        </Group>
      </Panel>
      <Splitter />
      <Panel id="side" defaultSize={innerWidth < 1200 ? 370 : 460} minSize={340}>
        <Group orientation="vertical" {...right}>
          <Panel id="preview" defaultSize="56" minSize={240}>
            {preview}
          </Panel>
          <Splitter />
          <Panel id="inspector" minSize={150}>
            {inspector}
          </Panel>
        </Group>
      </Panel>
    </Group>
  );
}

export const SkillPanes = (panes: Panes) =>
  panes.graph ? <WithGraph {...panes} /> : <WithoutGraph {...panes} />;
