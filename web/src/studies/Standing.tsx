import { Play } from "lucide-react";
import { useRulesVersion } from "../simulations/simulations";
import { Button } from "../ui/Button";
import { ErrorNotice, Notice } from "../ui/Notice";
import { refusalInFormsWords } from "./form/refusals";
import { hasRuns } from "./results/Results";
import { isOver, postStudy, useStart } from "./studies";
import type { Study } from "./types";

function OtherRules({ study, earlier }: { study: Study; earlier: boolean }) {
  const { start, isPending, error } = useStart(() => postStudy(study.request));
  const lacksWarnings = study.result && !study.result.warnings;
  return (
    <Notice tone="warning" banner>
      <div className="stack">
        <div className="row">
          <p className="grow">
            <b>This study is from {earlier ? "an earlier" : "a later"} release.</b> Its figures are
            those that were stored then{lacksWarnings && ", without any warnings"}, and its runs may
            go differently now. Running it anew makes another study, of the library as it is today.
          </p>
          <Button icon={Play} once disabled={isPending} onClick={start}>
            Run it anew
          </Button>
        </div>
        {error && <ErrorNotice error={refusalInFormsWords(error, study.request)} />}
      </div>
    </Notice>
  );
}

/** Banners for whatever keeps a study from being a whole result by this release's rules. */
export function Standing({ study }: { study: Study }) {
  const today = useRulesVersion().data;
  return (
    <>
      {study.error && (
        <Notice tone="danger" banner>
          {study.error}
        </Notice>
      )}
      {study.broker_error && (
        <Notice tone="warning" banner>
          This study is waiting, because {study.broker_error}.
        </Notice>
      )}
      {study.waiting_for_worker && !study.broker_error && (
        <Notice tone="warning" banner>
          This study is waiting for a worker. Start one with <code>spar worker</code>.
        </Notice>
      )}
      {isOver(study) && hasRuns(study.partial) && (
        <Notice tone="warning" banner>
          <b>These figures are partial.</b> The study stopped before its end, and they count only
          the work that had finished.
        </Notice>
      )}
      {today !== undefined && study.rules_version !== today && (
        <OtherRules study={study} earlier={study.rules_version < today} />
      )}
      {!isOver(study) && study.original_rules_version !== undefined && (
        <Notice banner>
          Another release began this study. It has started again, so that all its runs follow the
          same rules.
        </Notice>
      )}
    </>
  );
}
