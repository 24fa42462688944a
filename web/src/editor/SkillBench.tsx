/** The skill editor: the preview and its frame meter over the tracks, beside the inspector. */

import { useQuery } from "@tanstack/react-query";
import { useCallback, useMemo, useState } from "react";
import { Group, Panel } from "react-resizable-panels";

import { api, unwrap } from "../api/client";
import type { JsonObject } from "../api/json";
import { definitionsOf } from "../api/library";
import { Transport } from "../playback/Transport";
import { Splitter, usePanelSizes } from "../ui/Panel";
import type { BenchProps } from "./Editor";
import { spansFrames } from "./form/format";
import { Inspector } from "./Inspector";
import { editedShape } from "./preview/editedShape";
import { Figures, FrameMeter, LuckNote } from "./preview/FrameMeter";
import { PreviewPane } from "./preview/PreviewPane";
import type { Bench } from "./tracks/commands";
import { useCursor } from "./tracks/cursor";
import { layOut, partAt, type ItemPart } from "./tracks/layout";
import type { Selection } from "./tracks/operations";
import { SelectionForm } from "./tracks/SelectionForm";
import { Tracks } from "./tracks/Tracks";

/** The figures of the saved skill, measured as the preview's are, to show what the edits change. */
function useSavedFigures({ draft: { address, dirty }, setup }: BenchProps) {
  const { character, distance, scenario } = setup;
  const body = { skill: address.id, ...(scenario === undefined && { character, distance }) };
  const { data } = useQuery({
    queryKey: ["library", "frame data", body],
    queryFn: () => unwrap(api.POST("/v1/frame-data", { body })),
  });
  return dirty ? data : undefined;
}

function shapeOf({ draft, preview: { playhead, caster } }: BenchProps, part: ItemPart | undefined) {
  if (!playhead || caster === undefined || !part) return undefined;
  const measured = playhead.recording
    .tick(playhead.tick)
    ?.hitboxes.find(
      ({ actor, skill, item }) =>
        actor === caster && skill === draft.address.id && item === part.index,
    );
  return editedShape(draft, ["timeline", part.index, "shape"], caster, measured?.shape);
}

export function SkillBench(props: BenchProps) {
  const { draft, format, findings, ...pane } = props;
  const { address, value } = draft;
  const { library, preview } = pane;
  const { playhead, caster } = preview;
  const layoutOf = useCallback(
    (skill: JsonObject) =>
      layOut(skill, definitionsOf(library, "clips"), (item) => spansFrames(format, item)),
    [library, format],
  );
  const layout = useMemo(() => layoutOf(value), [layoutOf, value]);
  const [chosen, select] = useState<Selection>(new Set());
  // An undo may have taken away what was selected.
  const selection = useMemo(() => {
    const parts = new Set(
      [...layout.phases, ...layout.markers, ...layout.items].map(({ key }) => key),
    );
    return [...chosen].every((key) => parts.has(key))
      ? chosen
      : new Set([...chosen].filter((key) => parts.has(key)));
  }, [chosen, layout]);
  const bench: Bench = {
    draft,
    layout,
    selection,
    select,
    cursor: useCursor(preview, address.id),
    layoutOf,
  };
  const item =
    selection.size === 1 ? layout.items.find(({ key }) => selection.has(key)) : undefined;
  const saved = useSavedFigures(props);

  return (
    <Group className="grow" {...usePanelSizes("skill-columns")}>
      <Panel id="work" minSize={480}>
        <Group orientation="vertical" {...usePanelSizes("skill-rows")}>
          <Panel id="preview" defaultSize="64" minSize={240}>
            <div className="fill">
              <PreviewPane
                {...pane}
                address={address}
                subject={caster}
                edited={shapeOf(props, item)}
              />
              <section className={`measures ${preview.error ? "stale" : ""}`} aria-label="Measures">
                <Figures now={preview.frameData} saved={saved} />
                {playhead && preview.frameData && (
                  <FrameMeter
                    playhead={playhead}
                    skill={address.id}
                    caster={caster}
                    data={preview.frameData}
                    isMeasured={!preview.inScenario}
                  />
                )}
                <LuckNote data={preview.frameData} />
              </section>
            </div>
          </Panel>
          <Splitter />
          <Panel id="tracks" minSize={150}>
            <Tracks
              bench={bench}
              findings={findings}
              transport={playhead && <Transport playhead={playhead} />}
            />
          </Panel>
        </Group>
      </Panel>
      <Splitter />
      <Panel id="inspector" defaultSize={innerWidth < 1024 ? 280 : 350} minSize={280}>
        <Inspector
          draft={draft}
          findings={findings}
          shown={item ? ["timeline", item.index] : []}
          onReveal={(path) => select(new Set([partAt(path) ?? []].flat()))}
        >
          <SelectionForm {...{ bench, format, library, findings }} />
        </Inspector>
      </Panel>
    </Group>
  );
}
