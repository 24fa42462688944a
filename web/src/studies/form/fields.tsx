/** The groups of fields that the kinds of study share or add. */
import { useState } from "react";
import { useDefinitions } from "../../api/library";
import { DefinitionSelect } from "../../ui/DefinitionSelect";
import { Field } from "../../ui/Field";
import { Filter, matches } from "../../ui/Filter";
import type { StudyDraft } from "./draft";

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
        <Field label="Runs" help={kind === "batch" ? undefined : "For each setting"}>
          <input type="number" required min={1} {...bind(props, "runs")} />
        </Field>
      ) : (
        <Field label="Margin" help="± percentage points">
          <input type="number" required min={0} step="any" {...bind(props, "error")} />
        </Field>
      )}
      <Field label="Seed">
        <input
          type="number"
          min={0}
          max={Number.MAX_SAFE_INTEGER}
          placeholder="0"
          {...bind(props, "seed")}
        />
      </Field>
      {kind !== "diff" && (
        <Field label="Reaction times" help="Repeats the study at each">
          <input placeholder="100ms, 250ms, 400ms" {...bind(props, "reactionTimes")} />
        </Field>
      )}
    </div>
  );
}

export function GoalFields({ teams, ...props }: DraftProps & { teams: string[] }) {
  return (
    <div className="fields">
      <Field label="Team">
        <select required {...bind(props, "team")}>
          {teams.map((team) => (
            <option key={team} value={team}>
              {team}
            </option>
          ))}
        </select>
      </Field>
      <Field label="Win rate to reach, in %">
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

export function ComboFields(props: DraftProps) {
  const { draft, set } = props;
  return (
    <>
      <div className="fields">
        <Field label="Character">
          <DefinitionSelect
            kind="characters"
            value={draft.character}
            onChange={(character) => set({ character })}
          />
        </Field>
        <Field label="Opponent" help="Takes the hits, and punishes">
          <DefinitionSelect
            kind="characters"
            none="The same character"
            value={draft.opponent}
            onChange={(opponent) => set({ opponent })}
          />
        </Field>
        <Field label="Rules" help="For combo scaling and the like">
          <DefinitionSelect
            kind="rules"
            none="The default rules"
            value={draft.rules}
            onChange={(rules) => set({ rules })}
          />
        </Field>
        <Field label="Place">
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
        <Field label="Most skills in a combo">
          <input type="number" min={1} placeholder="8" {...bind(props, "maxLength")} />
        </Field>
        <Field label="Most tries for each opener">
          <input type="number" min={1} placeholder="50000" {...bind(props, "maxTries")} />
        </Field>
      </div>
    </>
  );
}
