/** The skill editor: the preview and its frame meter, the tracks, the inspector and the combo graph. */

import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";

import { api, unwrap } from "../api/client";
import { fromPointer, type JsonObject } from "../api/json";
import type { FrameData } from "../library/figures";
import { Transport } from "../playback/Transport";
import { Boundary, onDemand } from "../ui/Boundary";
import { useObserved } from "../ui/observable";
import { Failed, Loading } from "../ui/states";
import { RouteMeasures } from "./combos/RouteMeasures";
import type { Combos } from "./combos/useCombos";
import { DodgeWindows } from "./dodges/DodgeWindows";
import type { KindEditorProps } from "./Editor";
import { Inspector } from "./Inspector";
import { editedShape } from "./preview/editedShape";
import { Figures, FrameMeter, FreeNote, LuckNote } from "./preview/FrameMeter";
import { PreviewPane } from "./preview/PreviewPane";
import { PAUSE_MS } from "./preview/usePreview";
import { SkillPanes } from "./SkillPanes";
import { useCursor } from "./tracks/cursor";
import { partAt, selected, type Item } from "./tracks/layout";
import { SelectionForm } from "./tracks/SelectionForm";
import { TrackEditor } from "./tracks/TrackEditor";
import { Tracks } from "./tracks/Tracks";

const ComboGraph = onDemand(() => import("./combos/ComboGraph"));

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

function Measures({
  draft,
  preview,
  setup,
  onSetup,
  saved,
}: KindEditorProps & { saved: FrameData | undefined }) {
  const { playhead, frameData, error } = preview;
  return (
    <section className={`measures ${error ? "stale" : ""}`} aria-label="Measures">
      <Figures now={frameData} saved={saved} />
      {playhead && frameData && !setup.dodger && (
        <FrameMeter
          {...preview}
          playhead={playhead}
          frameData={frameData}
          skill={draft.address.id}
        />
      )}
      <LuckNote data={frameData} />
      <FreeNote data={frameData} />
      {frameData && (
        <DodgeWindows
          frameData={frameData}
          shown={setup.dodge}
          onShow={(dodge) => onSetup({ ...setup, dodge })}
        />
      )}
    </section>
  );
}

/** Selecting a route selects what the open skill has of it, such as its link on the tracks. */
function usePartOfRoute(editor: TrackEditor, combos: Combos | undefined) {
  const pointer = combos?.graph?.edges.find(({ id }) => id === combos.view.edges.at(-1))?.pointer;
  useEffect(() => {
    const [, skill, ...path] = fromPointer(pointer ?? "");
    if (skill === editor.draft.address.id) editor.select([partAt(path)]);
  }, [editor, pointer]);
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
  usePartOfRoute(editor, props.combos);
  if (!reply) return error ? <Failed error={error} onRetry={editor.ask} /> : <Loading />;

  const { layout, selection } = editor;
  const [item] = selection.size === 1 ? selected(layout.items, selection) : [];
  const { combos } = props;
  return (
    <SkillPanes
      graph={
        combos && (
          <Boundary>
            <ComboGraph {...{ combos, draft, library }} />
          </Boundary>
        )
      }
      preview={
        <div className="fill">
          <PreviewPane {...props} subject={caster} edited={shapeOf(props, item)} />
          {combos?.route ? (
            <RouteMeasures combos={combos} open={address.id} />
          ) : (
            <Measures {...props} saved={saved} />
          )}
        </div>
      }
      tracks={
        <Tracks {...{ editor, cursor, findings }}>
          {playhead && <Transport playhead={playhead} />}
        </Tracks>
      }
      inspector={
        <Inspector
          draft={draft}
          findings={findings}
          shown={item ? ["timeline", item.index] : []}
          onReveal={(path) => editor.select([partAt(path)])}
        >
          <SelectionForm {...{ editor, draft, format, library, findings }} />
        </Inspector>
      }
    />
  );
}
