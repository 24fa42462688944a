import { Play } from "lucide-react";
import { idsOf, useDefinitions, useLibrary, useScenarios } from "../../api/library";
import { useTitle } from "../../shell/route";
import { Button } from "../../ui/Button";
import { DefinitionSelect } from "../../ui/DefinitionSelect";
import { Field } from "../../ui/Field";
import { ErrorNotice, Notice } from "../../ui/Notice";
import { Loaded } from "../../ui/states";
import { postStudy, STUDY_KINDS, useStart, useStudy } from "../studies";
import type { StudyKind, StudyRequest } from "../types";
import { draftOf, requestOf, type StudyDraft } from "./draft";
import { CharacterChoice, ComboFields, GoalFields, SizeFields, type DraftProps } from "./fields";
import { useKeptState } from "./kept";
import { LABELS } from "./labels";
import { lookupIn, teamsOf, useDefinitionsOf, useSuggestions, type Root } from "./pointers";
import { refusalInFormsWords } from "./refusals";
import { Settings } from "./Settings";
import { packsOf, type Sides } from "./sides";
import { parseValue } from "./typing";
import { takingFiles, Versions } from "./Versions";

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
      ["rules", String(parseValue(rules))],
    ];
  return [
    ["scenarios", scenario],
    ...(kind === "matrix" ? characters : []).map((id): Root => ["characters", id]),
  ];
}

/** The draft, with the library's first choices wherever the person has made none. */
function useDraft(request: StudyRequest) {
  const [typed, setTyped] = useKeptState(() => draftOf(request));
  const definitions = useDefinitionsOf(typed);
  const firstScenario = useScenarios().data?.[0]?.id;
  const firstCharacter = useDefinitions("characters").data?.[0]?.id;
  const scenario = typed.scenario || (firstScenario ?? "");
  const character = typed.character || (firstCharacter ?? "");
  const teams = teamsOf(definitions, scenario);
  const team = teams.includes(typed.team) ? typed.team : (teams[0] ?? typed.team);
  const set = (change: Partial<StudyDraft>) => setTyped((before) => ({ ...before, ...change }));
  return { draft: { ...typed, scenario, character, team }, set, teams, definitions };
}

function StudyForm({ request }: { request: StudyRequest }) {
  const { teams, definitions, ...props } = useDraft(request);
  const { draft, set } = props;
  const { kind } = draft;
  const setSides = (sides: Sides) => set({ sides });
  const suggestions = useSuggestions(definitions, rootsOf(draft));
  const now = lookupIn(definitions, draft.scenario);
  // A typed number takes its unit from the library.
  const loading = useLibrary().isPending;
  const ofScenario = OF_A_SCENARIO.includes(kind);
  const title = ofScenario ? "New study" : STUDY_KINDS[kind].title;
  useTitle(title);

  const { start, isPending, error } = useStart(async () => {
    const packs = kind === "diff" && (await packsOf(draft.sides, setSides));
    const body = { ...requestOf(draft, now), ...packs };
    return postStudy(body).catch((error: unknown) => {
      throw refusalInFormsWords(error, body);
    });
  });

  return (
    <form
      className="page narrow"
      aria-label={title}
      {...(kind === "diff" && takingFiles(draft.sides, setSides, "new"))}
      onSubmit={(event) => {
        event.preventDefault();
        start();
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
            {draft.library === false
              ? "The first study's own definitions are used again, without the library."
              : "The definitions that the first study laid over the library are used again."}
          </Notice>
        )}
        {ofScenario && (
          <div className="fields">
            <Field label={LABELS.scenario}>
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
            now={now}
            onChange={(varied) => set({ varied })}
          />
        )}
        {kind === "tune" && <GoalFields teams={teams} {...props} />}
        {kind === "matrix" && <CharacterChoice {...props} />}
        {kind === "diff" && <Versions sides={draft.sides} onChange={setSides} />}
        {kind === "combos" ? (
          <ComboFields rules={idsOf(definitions, "rules")} {...props} />
        ) : (
          <SizeFields {...props} />
        )}
        {kind !== "diff" && (
          <Settings
            legend="Overrides, for this study alone"
            takes="value"
            least={0}
            settings={draft.overrides}
            suggestions={suggestions}
            now={now}
            onChange={(overrides) => set({ overrides })}
          />
        )}
      </div>
      {error && <ErrorNotice error={error} />}
      <div>
        <Button type="submit" variant="primary" icon={Play} once disabled={isPending || loading}>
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
