import { Play } from "lucide-react";
import { idsOf, useLibrary, useScenarios } from "../../api/library";
import { furtherTraining } from "../../library/bots";
import { useTitle } from "../../shell/route";
import { Button } from "../../ui/Button";
import { capital } from "../../ui/format";
import { ErrorNotice, Notice } from "../../ui/Notice";
import { Loaded } from "../../ui/states";
import {
  fieldsOfKind,
  hasOwnPage,
  useStudyKinds,
  type KindOfStudy,
  type RequestField,
} from "../kinds";
import { postStudy, useStart, useStudy } from "../studies";
import type { StudyRequest } from "../types";
import { draftOf, hasControl, keyOf, requestOf, textIn, valueIn, type StudyDraft } from "./draft";
import { RequestControl, type FormState } from "./fields";
import { useKeptState } from "./kept";
import { lookupIn, teamsOf, useDefinitionsOf, useSuggestions, type Root } from "./pointers";
import { refusalInFormsWords } from "./refusals";
import { packsOf, type Sides } from "./sides";
import { typedValue } from "./typing";
import { takingFiles, Versions } from "./Versions";

/** What a new form starts with, where its kind has such a field. */
const FIRST_TEXTS = { "/runs": "5000", "/goal/win_rate": "50" };

function KindChoice({ kinds, form: { draft, set } }: { kinds: KindOfStudy[]; form: FormState }) {
  return (
    <div className="kinds" role="radiogroup" aria-label="Kind of study">
      {kinds.map(({ name, question }) => (
        <label key={name} className="card">
          <input
            type="radio"
            name="kind"
            checked={name === draft.kind}
            onChange={() => set({ kind: name })}
          />
          <b>{capital(name)}</b>
          <small>{question}</small>
        </label>
      ))}
    </div>
  );
}

/** The definitions that a field names. */
function rootsOf(draft: StudyDraft, field: RequestField): Root[] {
  const kind = (field.schema.items ?? field.schema)["x-reference"];
  const ids = kind ? [valueIn(draft, field)].flat() : [];
  return ids.flatMap((id): Root[] => (typeof id === "string" ? [[kind!, id]] : []));
}

/** The form's state, with the library's first choices wherever the person has made none. */
function useForm(request: StudyRequest, kinds: KindOfStudy[]): FormState {
  const [typed, setTyped] = useKeptState((): StudyDraft => {
    const first = draftOf(request, fieldsOfKind(kinds, request.kind));
    return { ...first, texts: { ...(!hasOwnPage(first.kind) && FIRST_TEXTS), ...first.texts } };
  });
  const fields = fieldsOfKind(kinds, typed.kind);
  const definitions = useDefinitionsOf(typed);
  const scenarios = useScenarios().data?.map(({ id }) => id) ?? [];
  const draft = { ...typed, texts: { ...typed.texts } };
  const needed = fields.filter((field) => field.required);
  for (const field of needed) {
    const kind = field.schema["x-reference"];
    const [first] = kind === "scenarios" ? scenarios : kind ? idsOf(definitions, kind) : [];
    if (first !== undefined) draft.texts[keyOf(field)] ||= typedValue(first);
  }
  const roots = fields.flatMap((field) => rootsOf(draft, field));
  const scenario = roots.find(([kind]) => kind === "scenarios")?.[1] ?? "";
  const teams = teamsOf(definitions, scenario);
  for (const field of fields.filter(({ control }) => control === "team"))
    if (teams.length > 0 && !teams.map(typedValue).includes(textIn(draft, field)))
      draft.texts[keyOf(field)] = field.required ? typedValue(teams[0]) : "";
  return {
    draft,
    set: (change) => setTyped((before) => ({ ...before, ...change })),
    fields,
    definitions,
    teams,
    suggestions: useSuggestions(definitions, roots, draft),
    now: lookupIn(definitions, scenario),
  };
}

function StudyForm({ request, kinds }: { request: StudyRequest; kinds: KindOfStudy[] }) {
  const form = useForm(request, kinds);
  const { draft, set, fields, now } = form;
  const kind = kinds.find(({ name }) => name === draft.kind)!;
  const setSides = (sides: Sides) => set({ sides });
  const hasVersions = fields.some(({ path }) => path[0] === "old");
  // A typed number takes its unit from the library.
  const loading = useLibrary().isPending;
  const alone = hasOwnPage(kind.name);
  const title = alone ? capital(kind.name) : "New study";
  useTitle(title);

  const { start, isPending, error } = useStart(async () => {
    const packs = hasVersions && (await packsOf(draft.sides, setSides));
    const body = { ...requestOf(draft, fields, now), ...packs } as StudyRequest;
    return postStudy(body).catch((error: unknown) => {
      throw refusalInFormsWords(error, body);
    });
  });

  return (
    <form
      className="page narrow"
      aria-label={title}
      {...(hasVersions && takingFiles(draft.sides, setSides, "new"))}
      onSubmit={(event) => {
        event.preventDefault();
        start();
      }}
    >
      <header>
        <h1>{title}</h1>
        <p className="muted">
          {alone
            ? kind.question
            : "Run a fight thousands of times to learn who wins, why, and what to change."}
        </p>
      </header>
      {!alone && <KindChoice kinds={kinds.filter(({ name }) => !hasOwnPage(name))} form={form} />}
      <div className="card stack">
        {draft.pack && (
          <Notice>
            {draft.library === false
              ? "The first study's own definitions are used again, without the library."
              : "The definitions that the first study laid over the library are used again."}
          </Notice>
        )}
        {hasVersions && <Versions sides={draft.sides} onChange={setSides} />}
        {kind.groups
          .map((group) => group.filter(hasControl))
          .map(
            (group, index) =>
              group.length > 0 && (
                <div key={index} className="fields">
                  {group.map((field) => (
                    <RequestControl key={keyOf(field)} field={field} form={form} />
                  ))}
                </div>
              ),
          )}
      </div>
      {error && <ErrorNotice error={error} />}
      <div className="row">
        <Button type="submit" variant="primary" icon={Play} once disabled={isPending || loading}>
          Start
        </Button>
        {kind.name === "learn" && (
          <span className="muted">
            At an effort of 1 on two cores, one team learns in about 15 seconds, and every team in
            about three minutes.
          </span>
        )}
      </div>
    </form>
  );
}

function Copy({ id, kinds }: { id: string; kinds: KindOfStudy[] }) {
  return (
    <Loaded query={useStudy(id)}>
      {(study) => <StudyForm request={study.request} kinds={kinds} />}
    </Loaded>
  );
}

interface FurtherProps {
  bot: string;
  scenario: string | undefined;
  kinds: KindOfStudy[];
}

function Further({ bot, scenario, kinds }: FurtherProps) {
  return (
    <Loaded query={useLibrary()}>
      {(library) => (
        <StudyForm
          request={{ kind: "learn", ...furtherTraining(bot, scenario, library) }}
          kinds={kinds}
        />
      )}
    </Loaded>
  );
}

/** An empty form of a kind, or one filled in from an earlier study or for a bot to go on from. */
export function NewStudy({ kind, params }: { kind: string; params: URLSearchParams }) {
  const [copy, bot] = [params.get("copy"), params.get("bot")];
  function form(kinds: KindOfStudy[]) {
    if (copy !== null) return <Copy id={copy} kinds={kinds} />;
    if (bot !== null)
      return <Further bot={bot} scenario={params.get("scenario") ?? undefined} kinds={kinds} />;
    const known = kinds.find(({ name }) => name === kind)?.name ?? "batch";
    return <StudyForm request={{ kind: known }} kinds={kinds} />;
  }
  return <Loaded query={useStudyKinds()}>{form}</Loaded>;
}
