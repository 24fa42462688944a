/** One definition: its draft, what the service finds in it, and its preview. */

import { useCallback, useEffect, useMemo, useState } from "react";

import type { JsonObject } from "../api/json";
import { check, useStored } from "../api/library";
import { ApiError } from "../api/problem";
import { PlayLive } from "../live/PlayLive";
import { useObserved } from "../ui/observable";
import { DefinitionBench } from "./DefinitionBench";
import { EditorHeader } from "./EditorHeader";
import type { Format } from "./form/format";
import type { Draft } from "./model/Draft";
import { distinct, findingsIn, findingsOf, type Finding } from "./model/findings";
import { useAnswer } from "./model/useAnswer";
import { firstSetup, previewRequest, type Setup } from "./preview/request";
import { usePreview, type Preview } from "./preview/usePreview";
import { SkillBench } from "./SkillBench";
import { whereToPlay } from "./versions/references";

interface EditorProps {
  draft: Draft;

  library: JsonObject;
  /** When the library was last read: after each change to it, and after each lost connection. */
  libraryTime: number;
  format: Format;
}

export interface BenchProps extends Omit<EditorProps, "libraryTime"> {
  findings: Finding[];
  preview: Preview;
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
    const errors = findingsOf(reply?.errors ?? [], "error");
    // What only a run refuses, such as an attribute that nobody in it has, does not stop a save.
    const inRun =
      errors.length === 0 && error instanceof ApiError ? (error.problem.errors ?? []) : [];
    return distinct([
      ...errors,
      ...findingsIn(address, inRun, "warning"),
      ...findingsOf(reply?.warnings ?? [], "warning"),
      ...findingsOf(
        (warnings ?? []).map((detail) => ({ pointer: "", detail })),
        "warning",
      ),
    ]);
  }, [address, reply, error, warnings]);
}

export function Editor({ draft, library, libraryTime, format }: EditorProps) {
  useObserved(draft, (each) => each.history);
  useObserved(draft, (each) => each.unkept);
  const { address, value, dirty } = draft;
  // Read here, so that it is never older than the draft.
  const stored = useStored(address).data ?? null;
  const [setup, onSetup] = useState(() => firstSetup(address, library));
  const request = useMemo(
    () => previewRequest(address, value, setup, library, format),
    [address, value, setup, library, format],
  );
  const preview = usePreview(request, libraryTime);
  const findings = useFindings(draft, libraryTime, preview);
  useEffect(() => draft.follow(stored), [draft, stored, dirty]);

  const caster = address.kind === "skills" ? preview.frameData?.character : undefined;
  const played = caster ? { kind: "characters" as const, id: caster } : address;
  const Bench = address.kind === "skills" ? SkillBench : DefinitionBench;
  return (
    <div className="fill editor">
      <EditorHeader draft={draft} stored={stored}>
        <PlayLive
          pack={dirty ? { [address.kind]: { [address.id]: value } } : undefined}
          offer={() => whereToPlay(format, library, played, setup.scenario)}
        />
      </EditorHeader>
      <Bench {...{ draft, library, format, findings, preview, setup, onSetup }} />
    </div>
  );
}
