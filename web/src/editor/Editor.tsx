/** One definition: its draft, what the service finds in it, and its preview. */

import { useCallback, useEffect, useMemo, useState } from "react";

import { fromPointer, type JsonObject } from "../api/json";
import { check, useStored } from "../api/library";
import { TrainFurther } from "../library/TrainFurther";
import { PlayLive } from "../live/PlayLive";
import { useObserved } from "../ui/observable";
import { CombosButton } from "./combos/CombosButton";
import { useCombos, type Combos } from "./combos/useCombos";
import { DefinitionEditor } from "./DefinitionEditor";
import { EditorHeader } from "./EditorHeader";
import type { Format } from "./form/format";
import type { Draft } from "./model/Draft";
import { runErrors, type Finding } from "./model/findings";
import { useAnswer } from "./model/useAnswer";
import { firstSetup, previewRequest, type Setup } from "./preview/request";
import { usePreview, type Preview } from "./preview/usePreview";
import { SkillEditor } from "./SkillEditor";

interface EditorProps {
  draft: Draft;
  library: JsonObject;
  /** When the library was last read: after each change to it, and after each lost connection. */
  libraryTime: number;
  format: Format;
}

export interface KindEditorProps extends EditorProps {
  findings: Finding[];
  preview: Preview;
  /** It is there while the combo graph is open. */
  combos: Combos | undefined;
  setup: Setup;
  onSetup: (setup: Setup) => void;
}

function useFindings({ address, value }: Draft, libraryTime: number, preview: Preview): Finding[] {
  const { reply } = useAnswer(
    useCallback(() => check(address, value), [address, value]),
    libraryTime,
  );
  const { error, warnings } = preview;
  return useMemo(() => {
    const found = new Map<string, Finding>();
    function add(severity: Finding["severity"], path: string[], detail: string) {
      const key = JSON.stringify([path, detail]);
      if (!found.has(key)) found.set(key, { path, detail, severity });
    }
    for (const each of reply?.errors ?? []) add("error", fromPointer(each.pointer), each.detail);
    // An error that only a run finds, such as an attribute that no actor has, does not stop a save.
    const inRun = found.size === 0 ? runErrors(error, address) : undefined;
    for (const { isOwn, path, detail } of inRun ?? []) if (isOwn) add("warning", path, detail);
    for (const each of reply?.warnings ?? [])
      add("warning", fromPointer(each.pointer), each.detail);
    for (const detail of warnings ?? []) add("warning", [], detail);
    return [...found.values()];
  }, [address, reply, error, warnings]);
}

export function Editor({ draft, library, libraryTime, format }: EditorProps) {
  useObserved(draft, (each) => each.history);
  useObserved(draft, (each) => each.unkept);
  const { address, value, dirty } = draft;
  // The stored version is read here, so that it is never older than the draft.
  const stored = useStored(address).data ?? null;
  const [setup, onSetup] = useState(() => firstSetup(address, library));
  const combos = useCombos(draft, libraryTime);
  const usual = useMemo(
    () => previewRequest(address, value, setup, library, format),
    [address, value, setup, library, format],
  );
  const run = combos?.route?.played?.run;
  const ofRoute = useMemo(() => run && { ...run, skill: address.id }, [run, address]);
  const preview = usePreview(ofRoute ?? usual, libraryTime, run && combos.route?.name);
  const findings = useFindings(draft, libraryTime, preview);
  useEffect(() => draft.follow(stored), [draft, stored, dirty]);

  const caster = address.kind === "skills" ? preview.frameData?.character : undefined;
  const played = caster ? { kind: "characters" as const, id: caster } : address;
  const KindEditor = address.kind === "skills" ? SkillEditor : DefinitionEditor;
  return (
    <div className="fill editor">
      <EditorHeader draft={draft} stored={stored}>
        <CombosButton draft={draft} isOpen={combos !== undefined} caster={setup.character} />
        {address.kind === "bots" && <TrainFurther bot={address.id} scenario={setup.scenario} />}
        <PlayLive
          pack={dirty ? { [address.kind]: { [address.id]: value } } : undefined}
          scenario={setup.scenario}
          subject={played}
        />
      </EditorHeader>
      <KindEditor
        {...{ draft, library, libraryTime, format, findings, preview, combos, setup, onSetup }}
      />
    </div>
  );
}
