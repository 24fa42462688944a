/** The groups of fields that the kinds of study share or add. */
import { useState } from "react";
import { useDefinitions } from "../../api/library";
import { DefinitionSelect } from "../../ui/DefinitionSelect";
import { Field } from "../../ui/Field";
import { Filter, matches } from "../../ui/Filter";
import type { StudyDraft } from "./draft";
import { LABELS } from "./labels";

export interface DraftProps {
  draft: StudyDraft;
  set: (change: Partial<StudyDraft>) => void;
}

type TextKey = {
  [Key in keyof StudyDraft]-?: StudyDraft[Key] extends string ? Key : never;
}[keyof StudyDraft];

const MOST_UNSEARCHED = 24;

const bind = ({ draft, set }: DraftProps, key: TextKey) => ({
  value: draft[key],
  onChange: ({ target }: { target: { value: string } }) => set({ [key]: target.value }),
});

export function SizeFields(props: DraftProps) {
  const { stop, kind } = props.draft;
  return (
    <div className="fields">
      <Field label="Stop at">
        <select {...bind(props, "stop")}>
          <option value="runs">A number of runs</option>
          <option value="target_error">A margin of error</option>
        </select>
      </Field>
      {stop === "runs" ? (
        <Field label={LABELS.runs} help={kind === "batch" ? undefined : "For each setting"}>
          <input type="number" required min={1} {...bind(props, "runs")} />
        </Field>
      ) : (
        <Field label={LABELS.target_error} help="± percentage points">
          <input type="number" required min={0.01} max={50} step="any" {...bind(props, "error")} />
        </Field>
      )}
      <Field label={LABELS.seed}>
        <input
          type="number"
          min={0}
          max={Number.MAX_SAFE_INTEGER}
          placeholder="0"
          {...bind(props, "seed")}
        />
      </Field>
      {kind !== "diff" && (
        <Field label={LABELS.reaction_times} help="Repeats the study at each">
          <input placeholder="100ms, 250ms, 400ms" {...bind(props, "reactionTimes")} />
        </Field>
      )}
    </div>
  );
}

export function GoalFields({ teams, ...props }: DraftProps & { teams: string[] }) {
  return (
    <div className="fields">
      <Field label={LABELS.team}>
        <select required {...bind(props, "team")}>
          {teams.map((team) => (
            <option key={team} value={team}>
              {team}
            </option>
          ))}
        </select>
      </Field>
      <Field label={LABELS.win_rate}>
        <input type="number" required min={0} max={100} step="any" {...bind(props, "winRate")} />
      </Field>
    </div>
  );
}

export function CharacterChoice({ draft: { characters }, set }: DraftProps) {
  const all = useDefinitions("characters").data ?? [];
  const [search, setSearch] = useState("");
  const toggle = (id: string, on: boolean) =>
    set({ characters: on ? [...characters, id] : characters.filter((other) => other !== id) });
  return (
    <fieldset className="settings">
      <legend>Characters: each fights every other, on both of the scenario's sides</legend>
      {all.length > MOST_UNSEARCHED && <Filter value={search} onChange={setSearch} />}
      <div className="choices">
        {all
          .filter(({ id }) => characters.includes(id) || matches(search, id))
          .map(({ id, description }) => (
            <label key={id} className="row" title={description}>
              <input
                type="checkbox"
                checked={characters.includes(id)}
                onChange={({ target }) => toggle(id, target.checked)}
              />
              <bdi className="ellipsis">{id}</bdi>
            </label>
          ))}
      </div>
    </fieldset>
  );
}

export function ComboFields({ rules, ...props }: DraftProps & { rules: string[] }) {
  const { draft, set } = props;
  const ruleChoices = new Map([
    ["", "Those of its scenarios"],
    ["{}", "The default rules"],
    ...rules.map((id) => [JSON.stringify(id), id] as const),
  ]);
  // A copied study may have inline rules, or ones that the library no longer has.
  if (!ruleChoices.has(draft.rules)) ruleChoices.set(draft.rules, draft.rules);
  return (
    <>
      <div className="fields">
        <Field label={LABELS.character}>
          <DefinitionSelect
            kind="characters"
            value={draft.character}
            onChange={(character) => set({ character })}
          />
        </Field>
        <Field label={LABELS.opponent} help="Takes the hits, and punishes">
          <DefinitionSelect
            kind="characters"
            none="The same character"
            value={draft.opponent}
            onChange={(opponent) => set({ opponent })}
          />
        </Field>
        <Field label={LABELS.rules} help="For combo scaling and the like">
          <select {...bind(props, "rules")}>
            {[...ruleChoices].map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        </Field>
        <Field label={LABELS.corner}>
          <select
            value={draft.corner ? "corner" : "open"}
            onChange={({ target }) => set({ corner: target.value === "corner" })}
          >
            <option value="open">In the open</option>
            <option value="corner">In the corner</option>
          </select>
        </Field>
      </div>
      <div className="fields">
        <Field label={LABELS.max_length}>
          <input type="number" min={2} placeholder="8" {...bind(props, "maxLength")} />
        </Field>
        <Field label={LABELS.max_tries}>
          <input type="number" min={1} placeholder="50000" {...bind(props, "maxTries")} />
        </Field>
      </div>
    </>
  );
}
