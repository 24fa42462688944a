/** The control for each field of a request, which the field's schema chooses. */
import { useState, type ReactElement } from "react";
import { toPointer, type JsonObject } from "../../api/json";
import { idsOf, useDefinitions } from "../../api/library";
import { Field } from "../../ui/Field";
import { Filter, matches } from "../../ui/Filter";
import { Select } from "../../ui/Select";
import { isByPointer, type RequestField } from "../kinds";
import { valueText } from "../values";
import {
  inTypedUnit,
  isReplaced,
  keyOf,
  rowsIn,
  textIn,
  type Lookup,
  type StudyDraft,
} from "./draft";
import { Settings } from "./Settings";
import { parseList, typedValue } from "./typing";

export interface FormState {
  draft: StudyDraft;
  set: (change: Partial<StudyDraft>) => void;
  fields: RequestField[];
  /** The definitions that the study will run on. */
  definitions: JsonObject;
  teams: string[];
  suggestions: Map<string, unknown>;
  now: Lookup;
}

interface ControlProps {
  field: RequestField;
  text: string;
  onChange: (text: string) => void;
}

const MOST_UNSEARCHED = 24;

function References({ field: { label, schema }, text, onChange }: ControlProps) {
  const all = useDefinitions(schema.items!["x-reference"]!).data ?? [];
  const [search, setSearch] = useState("");
  const ids = parseList(text);
  const toggle = (id: string, on: boolean) =>
    onChange((on ? [...ids, id] : ids.filter((other) => other !== id)).map(typedValue).join(", "));
  return (
    <fieldset className="settings">
      <legend>
        {label}: {schema.description}
      </legend>
      {all.length > MOST_UNSEARCHED && <Filter value={search} onChange={setSearch} />}
      <div className="choices">
        {all
          .filter(({ id }) => ids.includes(id) || matches(search, id))
          .map(({ id, description }) => (
            <label key={id} className="row" title={description}>
              <input
                type="checkbox"
                checked={ids.includes(id)}
                onChange={({ target }) => toggle(id, target.checked)}
              />
              <bdi className="ellipsis">{id}</bdi>
            </label>
          ))}
      </div>
    </fieldset>
  );
}

const LEFT_EMPTY: Record<string, string> = {
  "/team": "Every team",
  "/player_level": "As in the pack",
};

/** The name of each text that a field offers. Undefined for a field that is typed freely. */
function optionsOf({ control, schema, required, path }: RequestField, form: FormState) {
  const kind = schema["x-reference"];
  const values = kind
    ? idsOf(form.definitions, kind)
    : control === "team"
      ? form.teams
      : schema.enum;
  if (!values) return undefined;
  return new Map<string, string>([
    ...(required ? [] : [["", LEFT_EMPTY[toPointer(path)] ?? "Automatic"] as const]),
    ...(kind === "rules" ? [["{}", "The default rules"] as const] : []),
    ...values.map((value) => [typedValue(value), value] as const),
  ]);
}

function inputFor({ field, text, onChange }: ControlProps, form: FormState): ReactElement<object> {
  const { control, schema, required } = field;
  const bound = {
    value: text,
    required,
    disabled: isReplaced(field, form.fields, form.draft),
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  const options = optionsOf(field, form);
  if (options) {
    // A copied study may have an inline definition, or one that the library no longer has.
    if (!options.has(text)) options.set(text, text.startsWith("{") ? "Inline" : text || "None");
    const textOf = (value: string) => options.get(value)!;
    return <Select {...bound} options={[...options.keys()]} textOf={textOf} onChange={onChange} />;
  }
  if (control === "boolean") {
    const checked = (text || valueText(schema["x-default"])) === "true";
    return <input type="checkbox" checked={checked} onChange={() => onChange(String(!checked))} />;
  }
  const [min, max, fallback] = [schema.minimum, schema.maximum, schema["x-default"]].map((value) =>
    value === undefined ? undefined : valueText(inTypedUnit(field, value)),
  );
  const step = { integer: 1, number: "any" }[control];
  return (
    <input {...bound} placeholder={fallback} {...(step && { type: "number", min, max, step })} />
  );
}

export function RequestControl({ field, form }: { field: RequestField; form: FormState }) {
  const { draft, set, suggestions, now } = form;
  const { label, control, schema, required } = field;
  if (isByPointer(field))
    return (
      <Settings
        legend={required ? schema.description! : `${label}, for this study alone`}
        takes={control as "values"}
        least={Number(required)}
        settings={rowsIn(draft, field)}
        suggestions={suggestions}
        now={now}
        onChange={(rows) => set({ rows: { ...draft.rows, [keyOf(field)]: rows } })}
      />
    );
  const props = {
    field,
    text: textIn(draft, field),
    onChange: (text: string) => set({ texts: { ...draft.texts, [keyOf(field)]: text } }),
  };
  if (control === "references") return <References {...props} />;
  const unit = schema["x-unit"] === "share" ? "%" : schema["x-unit"];
  return (
    <Field label={unit ? `${label}, in ${unit}` : label} help={schema.description}>
      {inputFor(props, form)}
    </Field>
  );
}
