/** The skill editor: the preview and its frame meter over the tracks, beside the inspector. */

import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { Group, Panel } from "react-resizable-panels";

import { api, unwrap } from "../api/client";
import type { JsonObject } from "../api/json";
import { Transport } from "../playback/Transport";
import { useObserved } from "../ui/observable";
import { Splitter, usePanelSizes } from "../ui/Panel";
import { Failed, Loading } from "../ui/states";
import { DodgeWindows } from "./dodges/DodgeWindows";
import type { KindEditorProps } from "./Editor";
import { Inspector } from "./Inspector";
import { editedShape } from "./preview/editedShape";
import { Figures, FrameMeter, FreeNote, LuckNote } from "./preview/FrameMeter";
import { PreviewPane } from "./preview/PreviewPane";
import { PAUSE_MS } from "./preview/usePreview";
import { useCursor } from "./tracks/cursor";
import { partAt, selected, type Item } from "./tracks/layout";
import { SelectionForm } from "./tracks/SelectionForm";
import { TrackEditor } from "./tracks/TrackEditor";
import { Tracks } from "./tracks/Tracks";

const fetchLayout = (body: JsonObject) => unwrap(api.POST("/v1/layout", { body }));

/** The figures of the saved skill, measured as the preview's are, to show what the edits change. */
function useSavedFigures({ draft: { address, dirty }, setup }: KindEditorProps) {
  const { character, distance, scenario } = setup;
  const body = { skill: address.id, ...(scenario === undefined && { character, distance }) };
  const { data } = useQuery({
    queryKey: ["library", "frame data", body],
    queryFn: () => unwrap(api.POST("/v1/frame-data", { body })),
  });
  return dirty ? data : undefined;
}

function shapeOf(
  { draft, preview: { playhead, caster } }: KindEditorProps,
  part: Item | undefined,
) {
  if (!playhead || caster === undefined || !part) return undefined;
  const measured = playhead.recording
    .tick(playhead.tick)
    ?.hitboxes.find(
      ({ actor, skill, item }) =>
        actor === caster && skill === draft.address.id && item === part.index,
    );
  return editedShape(draft, ["timeline", part.index, "shape"], caster, measured?.shape);
}

export function SkillEditor(props: KindEditorProps) {
  const { draft, format, findings, library, libraryTime, preview } = props;
  const [{ address, value }, { playhead, caster }] = [draft, preview];
  const [editor] = useState(() => new TrackEditor(draft, fetchLayout));
  useObserved(editor, (each) => each.chosen);
  const reply = useObserved(editor, (each) => each.reply);
  const error = useObserved(editor, (each) => each.error);
  useEffect(() => {
    // A complete layout only needs confirming, which must not hold up the preview.
    const timer = setTimeout(editor.ask, editor.reply && editor.layout.isComplete ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [editor, value, libraryTime]);
  useEffect(() => () => draft.dropWaiting(), [draft]);
  const cursor = useCursor(preview, address.id);
  const saved = useSavedFigures(props);
  const [columns, rows] = [usePanelSizes("skill-columns"), usePanelSizes("skill-rows")];
  if (!reply) return error ? <Failed error={error} onRetry={editor.ask} /> : <Loading />;

  const { layout, selection } = editor;
  const [item] = selection.size === 1 ? selected(layout.items, selection) : [];
  return (
    <Group className="grow" {...columns}>
      <Panel id="work" minSize={480}>
        <Group orientation="vertical" {...rows}>
          <Panel id="preview" defaultSize="64" minSize={240}>
            <div className="fill">
              <PreviewPane {...props} subject={caster} edited={shapeOf(props, item)} />
              <section className={`measures ${preview.error ? "stale" : ""}`} aria-label="Measures">
                <Figures now={preview.frameData} saved={saved} />
                {playhead && preview.frameData && !props.setup.dodger && (
                  <FrameMeter
                    {...preview}
                    playhead={playhead}
                    frameData={preview.frameData}
                    skill={address.id}
                  />
                )}
                <LuckNote data={preview.frameData} />
                <FreeNote data={preview.frameData} />
                {preview.frameData && (
                  <DodgeWindows
                    frameData={preview.frameData}
                    shown={props.setup.dodge}
                    onShow={(dodge) => props.onSetup({ ...props.setup, dodge })}
                  />
                )}
              </section>
            </div>
          </Panel>
          <Splitter />
          <Panel id="tracks" minSize={150}>
            <Tracks {...{ editor, cursor, findings }}>
              {playhead && <Transport playhead={playhead} />}
            </Tracks>
          </Panel>
        </Group>
      </Panel>
      <Splitter />
      <Panel id="inspector" defaultSize={innerWidth < 1024 ? 280 : 350} minSize={280}>
        <Inspector
          draft={draft}
          findings={findings}
          shown={item ? ["timeline", item.index] : []}
          onReveal={(path) => editor.select([partAt(path)])}
        >
          <SelectionForm {...{ editor, draft, format, library, findings }} />
        </Inspector>
      </Panel>
    </Group>
  );
}
