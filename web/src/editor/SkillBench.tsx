/** The skill editor: the preview and its frame meter over the tracks, beside the inspector. */

import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { Group, Panel, useDefaultLayout } from "react-resizable-panels";

import { api, unwrap } from "../api/client";
import { definitionsOf } from "../api/library";
import { Transport } from "../playback/Transport";
import { Splitter } from "../ui/Panel";
import type { BenchProps } from "./Editor";
import { isWindowType } from "./form/format";
import { Inspector } from "./Inspector";
import { editedShape } from "./preview/editedShape";
import { Figures, FrameMeter } from "./preview/FrameMeter";
import { castsOf } from "./preview/meter";
import { PreviewPane } from "./preview/PreviewPane";
import type { Bench } from "./tracks/commands";
import { useCursor } from "./tracks/cursor";
import { layOut, partAt, type ItemPart } from "./tracks/layout";
import type { Selection } from "./tracks/operations";
import { SelectionForm } from "./tracks/SelectionForm";
import { Tracks } from "./tracks/Tracks";

/** The figures of the saved skill, measured as the preview's are, to show what the edits change. */
function useSavedFigures({ draft: { address, dirty }, setup }: BenchProps) {
  const body = { skill: address.id, character: setup.character, distance: setup.distance };
  const { data } = useQuery({
    queryKey: ["library", "frame data", body],
    queryFn: () => unwrap(api.POST("/v1/frame-data", { body })),
  });
  return dirty ? data : undefined;
}

function shapeOf({ draft, preview: { playhead } }: BenchProps, part: ItemPart | undefined) {
  const cast = playhead && castsOf(playhead.recording, draft.address.id)[0];
  if (!cast || !part) return undefined;
  const measured = playhead.recording
    .tick(playhead.tick)
    ?.hitboxes.find(
      ({ actor, skill, item }) =>
        actor === cast.actor && skill === cast.skill && item === part.index,
    );
  return editedShape(draft, ["timeline", part.index, "shape"], cast.actor, measured?.shape);
}

export function SkillBench(props: BenchProps) {
  const { draft, format, findings, ...pane } = props;
  const { address, value } = draft;
  const { library, preview } = pane;
  const { playhead } = preview;
  const layout = useMemo(() => layOut(value, definitionsOf(library, "clips")), [value, library]);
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
    cursor: useCursor(playhead, address.id),
    isWindow: ({ item }) => isWindowType(format, item.type),
  };
  const item =
    selection.size === 1 ? layout.items.find(({ key }) => selection.has(key)) : undefined;
  const saved = useSavedFigures(props);
  const caster = playhead && castsOf(playhead.recording, address.id)[0]?.actor;

  return (
    <Group className="grow" {...useDefaultLayout({ id: "skill columns" })}>
      <Panel id="work" minSize={620}>
        <Group orientation="vertical" {...useDefaultLayout({ id: "skill rows" })}>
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
                    data={preview.frameData}
                    isMeasured={!preview.scenario}
                  />
                )}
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
      <Panel id="inspector" defaultSize={350} minSize={300}>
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
