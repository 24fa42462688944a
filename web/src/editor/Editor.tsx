/** One definition: its draft, what the service finds in it, and its preview. */

import { useCallback, useEffect, useMemo, useState } from "react";

import { ApiError } from "../api/problem";
import { check, type Stored } from "../library/store";
import { PlayLive } from "../live/PlayLive";
import { useObserved } from "../ui/observable";
import { DefinitionBench } from "./DefinitionBench";
import { EditorHeader } from "./EditorHeader";
import type { Format } from "./form/format";
import type { Draft } from "./model/Draft";
import { distinct, findingsIn, findingsOf, type Finding } from "./model/findings";
import type { JsonObject } from "./model/json";
import { useAnswer } from "./model/useAnswer";
import { previewRequest, type Setup } from "./preview/request";
import { usePreview, type Preview } from "./preview/usePreview";
import { SkillBench } from "./SkillBench";
import { whereToPlay } from "./versions/references";

interface EditorProps {
  draft: Draft;
  stored: Stored | null;
  library: JsonObject;
  format: Format;
}

export interface BenchProps extends Omit<EditorProps, "stored"> {
  findings: Finding[];
  preview: Preview;
  setup: Setup;
  onSetup: (setup: Setup) => void;
}

function useFindings({ address, value }: Draft, library: JsonObject, preview: Preview): Finding[] {
  const { reply } = useAnswer(
    useCallback(() => check(address, value), [address, value]),
    library,
  );
  const { error } = preview;
  return useMemo(() => {
    const errors = findingsOf(reply?.errors ?? [], "error");
    // Only a run can tell some things, such as an attribute that nobody in it has.
    const inRun =
      errors.length === 0 && error instanceof ApiError ? (error.problem.errors ?? []) : [];
    return distinct([
      ...errors,
      ...findingsIn(address, inRun, "error"),
      ...findingsOf(reply?.warnings ?? [], "warning"),
    ]);
  }, [address, reply, error]);
}

export function Editor({ draft, stored, library, format }: EditorProps) {
  useObserved(draft, (each) => each.history);
  const { address, value, dirty } = draft;
  const [setup, onSetup] = useState<Setup>({ dummy: "stand" });
  const request = useMemo(
    () => previewRequest(address, value, setup, library),
    [address, value, setup, library],
  );
  const preview = usePreview(request);
  const findings = useFindings(draft, library, preview);
  useEffect(() => draft.follow(stored), [draft, stored, dirty]);

  const Bench = address.kind === "skills" ? SkillBench : DefinitionBench;
  return (
    <div className="fill editor">
      <EditorHeader draft={draft} stored={stored}>
        <PlayLive
          pack={dirty ? { [address.kind]: { [address.id]: value } } : undefined}
          offer={() => whereToPlay(format, library, address, setup.scenario)}
        />
      </EditorHeader>
      <Bench {...{ draft, library, format, findings, preview, setup, onSetup }} />
    </div>
  );
}
