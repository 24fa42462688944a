import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useState } from "react";
import { api, unwrap } from "../../api/client";
import { useDefinitions, useScenarios } from "../../api/library";
import { href, navigate, useTitle } from "../../shell/route";
import { Button } from "../../ui/Button";
import { DefinitionSelect } from "../../ui/DefinitionSelect";
import { Field } from "../../ui/Field";
import { ErrorNotice, Notice } from "../../ui/Notice";
import { Loaded } from "../../ui/states";
import { STUDY_KINDS, useStudy } from "../studies";
import type { StudyKind, StudyRequest } from "../types";
import { draftOf, requestOf, type StudyDraft } from "./draft";
import { CharacterChoice, ComboFields, GoalFields, SizeFields, type DraftProps } from "./fields";
import { useSuggestions, useTeams, type Root } from "./pointers";
import { Settings } from "./Settings";
import { FIRST_SIDES, packsOf, Versions } from "./Versions";

const OF_A_SCENARIO: StudyKind[] = ["batch", "compare", "sweep", "tune", "matrix"];
const VARIED = {
  compare: { legend: "What the variant changes", takes: "value" },
  sweep: { legend: "What to vary: every combination is run", takes: "list" },
  tune: { legend: "What to tune: several fields move together", takes: "range" },
} as const;

function KindChoice({ draft, set }: DraftProps) {
  return (
    <div className="kinds" role="radiogroup" aria-label="Kind of study">
      {OF_A_SCENARIO.map((kind) => (
        <label key={kind} className="card">
          <input
            type="radio"
            name="kind"
            checked={kind === draft.kind}
            onChange={() => set({ kind })}
          />
          <b>{STUDY_KINDS[kind].title}</b>
          <small>{STUDY_KINDS[kind].question}</small>
        </label>
      ))}
    </div>
  );
}

function rootsOf({ kind, scenario, characters, character, opponent, rules }: StudyDraft): Root[] {
  if (kind === "combos")
    return [
      ["characters", character],
      ["characters", opponent],
      ["rules", rules],
    ];
  return [
    ["scenarios", scenario],
    ...(kind === "matrix" ? characters : []).map((id): Root => ["characters", id]),
  ];
}

/** The draft, with the library's first choices wherever the person has made none. */
function useDraft(request: StudyRequest) {
  const [typed, setTyped] = useState(() => draftOf(request));
  const firstScenario = useScenarios().data?.[0]?.id;
  const firstCharacter = useDefinitions("characters").data?.[0]?.id;
  const scenario = typed.scenario || (firstScenario ?? "");
  const character = typed.character || (firstCharacter ?? "");
  const teams = useTeams(scenario);
  const team = teams.includes(typed.team) ? typed.team : (teams[0] ?? typed.team);
  const set = (change: Partial<StudyDraft>) => setTyped((before) => ({ ...before, ...change }));
  return { draft: { ...typed, scenario, character, team }, set, teams };
}

function StudyForm({ request }: { request: StudyRequest }) {
  const { teams, ...props } = useDraft(request);
  const { draft, set } = props;
  const { kind } = draft;
  const [sides, setSides] = useState(FIRST_SIDES);
  const suggestions = useSuggestions(rootsOf(draft));
  const ofScenario = OF_A_SCENARIO.includes(kind);
  const title = ofScenario ? "New study" : STUDY_KINDS[kind].title;
  useTitle(title);

  const start = useMutation({
    async mutationFn() {
      const body = { ...requestOf(draft), ...(kind === "diff" && (await packsOf(sides))) };
      return unwrap(api.POST("/v1/studies", { body }));
    },
  });

  return (
    <form
      className="page narrow"
      aria-label={title}
      onSubmit={(event) => {
        event.preventDefault();
        start.mutate(undefined, { onSuccess: ({ id }) => navigate(href("studies", id)) });
      }}
    >
      <header>
        <h1>{title}</h1>
        <p className="muted">
          {ofScenario
            ? "Run a fight thousands of times to learn who wins, why, and what to change."
            : STUDY_KINDS[kind].question}
        </p>
      </header>
      {ofScenario && <KindChoice {...props} />}
      <div className="card stack">
        {draft.pack && (
          <Notice>
            The definitions that the first study laid over the library are used again.
          </Notice>
        )}
        {ofScenario && (
          <div className="fields">
            <Field label="Scenario">
              <DefinitionSelect
                kind="scenarios"
                value={draft.scenario}
                onChange={(scenario) => set({ scenario })}
              />
            </Field>
          </div>
        )}
        {(kind === "compare" || kind === "sweep" || kind === "tune") && (
          <Settings
            {...VARIED[kind]}
            least={1}
            settings={draft.varied}
            suggestions={suggestions}
            onChange={(varied) => set({ varied })}
          />
        )}
        {kind === "tune" && <GoalFields teams={teams} {...props} />}
        {kind === "matrix" && <CharacterChoice {...props} />}
        {kind === "diff" && <Versions sides={sides} onChange={setSides} />}
        {kind === "combos" ? <ComboFields {...props} /> : <SizeFields {...props} />}
        {kind !== "diff" && (
          <Settings
            legend="Overrides, for this study alone"
            takes="value"
            least={0}
            settings={draft.overrides}
            suggestions={suggestions}
            onChange={(overrides) => set({ overrides })}
          />
        )}
      </div>
      {start.error && <ErrorNotice error={start.error} />}
      <div>
        <Button type="submit" variant="primary" icon={Play} disabled={start.isPending}>
          Start
        </Button>
      </div>
    </form>
  );
}

function Copy({ id }: { id: string }) {
  return <Loaded query={useStudy(id)}>{(study) => <StudyForm request={study.request} />}</Loaded>;
}

/** An empty form of a kind, or one filled in from an earlier study. */
export function NewStudy({ kind, copy }: { kind: StudyKind; copy: string | null }) {
  return copy === null ? <StudyForm request={{ kind }} /> : <Copy id={copy} />;
}
