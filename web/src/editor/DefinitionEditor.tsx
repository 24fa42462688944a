/** The editor of every kind but skills: a form beside the preview. */

import { useState } from "react";
import { Group, Panel } from "react-resizable-panels";

import { fromPointer, type Path } from "../api/json";
import type { Playhead } from "../playback/Playhead";
import { Transport } from "../playback/Transport";
import { useObserved } from "../ui/observable";
import { Splitter, usePanelSizes } from "../ui/Panel";
import type { KindEditorProps } from "./Editor";
import { DefinitionForm } from "./form/DefinitionForm";
import { Inspector } from "./Inspector";
import { editedShape } from "./preview/editedShape";
import { PreviewPane } from "./preview/PreviewPane";

function Scrubber({ playhead }: { playhead: Playhead }) {
  const tick = useObserved(playhead, (each) => each.tick);
  const last = useObserved(playhead, (each) => each.lastTick);
  if (last === 0) return null;
  return (
    <div className="toolbar scrubber">
      <Transport playhead={playhead} />
      <input
        className="grow"
        type="range"
        aria-label="Tick"
        max={last}
        value={tick}
        onChange={({ target }) => playhead.seek(Number(target.value))}
      />
    </div>
  );
}

export function DefinitionEditor(props: KindEditorProps) {
  const { draft, findings, preview, setup } = props;
  const { address } = draft;
  const [focused, setFocused] = useState<Path>([]);
  // An area's shape has handles, and so has the hurtbox whose fields were touched last.
  const edited =
    setup.scenario !== undefined
      ? undefined
      : address.kind === "areas"
        ? editedShape(draft, ["shape"], "attacker")
        : focused[0] === "hurtboxes" && focused[1] !== undefined
          ? editedShape(draft, ["hurtboxes", focused[1], "shape"], address.id)
          : undefined;

  return (
    <Group className="grow" {...usePanelSizes("definition-columns")}>
      <Panel id="preview" minSize={360}>
        <div className="fill">
          <PreviewPane {...props} edited={edited} />
          {preview.playhead && <Scrubber playhead={preview.playhead} />}
        </div>
      </Panel>
      <Splitter />
      <Panel
        id="form"
        defaultSize="44"
        minSize={320}
        onFocus={({ target }) =>
          setFocused(
            fromPointer(target.closest<HTMLElement>("[data-pointer]")?.dataset.pointer ?? ""),
          )
        }
      >
        <Inspector draft={draft} findings={findings} shown={[]}>
          <DefinitionForm {...props} />
        </Inspector>
      </Panel>
    </Group>
  );
}
