/** The controls of values that fit on one line. */

import { ArrowUpRight } from "lucide-react";
import { useId } from "react";

import { parseJson } from "../../api/exact";
import {
  formatJson,
  getAt,
  isObject,
  listOf,
  objectOf,
  setAt,
  startsWith,
  textOf,
} from "../../api/json";
import { KIND } from "../../api/kinds";
import { idsOf, useModelList } from "../../api/library";
import { starterOf } from "../../library/starters";
import { href } from "../../shell/route";
import { words } from "../../ui/format";
import { Select } from "../../ui/Select";
import { faultIn } from "../json/reading";
import { bonesFor } from "./bones";
import { useForm, type Slot } from "./context";
import { CLOCK, type Spec, type SpecOf } from "./format";
import { AS_EXPRESSION, AS_NAMES, AS_NUMBER, AS_TEXT, SettledBox, TextBox } from "./TextBox";

/** What every control tells assistive technology. */
function useDescribed({ spec, path, label }: Slot) {
  const wrong = useForm().findings.some(
    (finding) => finding.severity === "error" && startsWith(finding.path, path),
  );
  return { "aria-label": label, "aria-description": spec.help, "aria-invalid": wrong || undefined };
}

const defaultOf = ({ fallback }: Spec) =>
  fallback === undefined ? undefined : AS_NAMES.write(fallback);

const NOTATIONS = {
  text: AS_TEXT,
  actor: AS_TEXT,
  number: AS_NUMBER,
  frame: AS_NUMBER,
  expression: AS_EXPRESSION,
  names: AS_NAMES,
};

function Typed(slot: Slot<SpecOf<keyof typeof NOTATIONS>>) {
  const { spec, path, value, pinned } = slot;
  const { set, suggestions, kind } = useForm();
  const list = useId();
  const unit = spec.unit === CLOCK ? KIND[kind].durations : spec.unit;
  const suggested = ["frame", "actor"].includes(spec.widget) && typeof value !== "number";
  const notation = NOTATIONS[spec.widget];
  return (
    <span className="with-unit">
      <TextBox
        {...useDescribed(slot)}
        value={value}
        notation={notation}
        multiline={spec.widget === "expression" || path.at(-1) === "description"}
        className={spec.widget === "expression" && typeof value === "string" ? "code" : undefined}
        step={unit === "m" ? 0.1 : 1}
        placeholder={defaultOf(spec)}
        list={suggested ? list : undefined}
        onChange={(changed, gesture) => set(path, changed ?? (pinned ? "" : undefined), gesture)}
      />
      {unit && typeof value !== "string" && <small aria-hidden>{unit}</small>}
      {suggested && (
        <datalist id={list}>
          {suggestions.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      )}
    </span>
  );
}

function Vector(slot: Slot<SpecOf<"vector">>) {
  const { spec, path, value, label } = slot;
  const { set } = useForm();
  const described = useDescribed(slot);
  const parts = spec.axes.map((_, index) => listOf(value)[index] ?? 0);
  return (
    <span className="vector">
      {spec.axes.map((axis, index) => (
        <TextBox
          key={axis}
          {...described}
          aria-label={`${label} ${axis}`}
          title={axis}
          placeholder={axis}
          value={listOf(value)[index]}
          notation={AS_NUMBER}
          step={0.1}
          onChange={(changed, gesture) => set(path, parts.with(index, changed ?? 0), gesture)}
        />
      ))}
    </span>
  );
}

function Switch(slot: Slot<SpecOf<"boolean">>) {
  const { set } = useForm();
  const checked = (slot.value ?? slot.spec.fallback) === true;
  return (
    <input
      type="checkbox"
      {...useDescribed(slot)}
      checked={checked}
      onChange={() => set(slot.path, !checked)}
    />
  );
}

function Choice(slot: Slot<SpecOf<"choice">>) {
  const { spec, path, value } = slot;
  const { set } = useForm();
  const chosen = AS_TEXT.write(value);
  const unset = spec.fallback ? `${words(defaultOf(spec)!)} (default)` : "Choose…";
  return (
    <Select
      {...useDescribed(slot)}
      value={chosen}
      options={spec.options.includes(chosen) ? spec.options : [chosen, ...spec.options]}
      textOf={(option) => (spec.options.includes(option) ? words(option) : option || unset)}
      onChange={(option) => set(path, option)}
    />
  );
}

function Choices({ spec, path, value, label }: Slot<SpecOf<"choices">>) {
  const { set } = useForm();
  const chosen = [value ?? spec.fallback ?? []].flat();
  function toggle(option: string) {
    const next = chosen.includes(option)
      ? chosen.filter((each) => each !== option)
      : [...chosen, option];
    set(path, next.length > 0 ? next : undefined);
  }
  return (
    <span className="form-flags" role="group" aria-label={label}>
      {spec.options.map((option) => (
        <label key={option}>
          <input
            type="checkbox"
            checked={chosen.includes(option)}
            onChange={() => toggle(option)}
          />
          {words(option)}
        </label>
      ))}
    </span>
  );
}

function Bone(slot: Slot) {
  const { set, definition, library } = useForm();
  const bones = bonesFor(definition, slot.path, library);
  const chosen = AS_TEXT.write(slot.value);
  const none = bones.length > 0 ? "None" : "None: import the clip with bones";
  return (
    <Select
      {...useDescribed(slot)}
      value={chosen}
      options={[...new Set(["", ...bones, chosen])]}
      textOf={(bone) => (bones.includes(bone) ? bone : bone ? `${bone} (missing)` : none)}
      onChange={(bone) => set(slot.path, bone || undefined)}
    />
  );
}

/** No id holds a slash. */
const INLINE = "/";

function Reference(slot: Slot<SpecOf<"reference">>) {
  const { spec, path, value } = slot;
  const { set, library } = useForm();
  const ids = idsOf(library, spec.kind);
  const chosen = isObject(value) ? INLINE : (textOf(value) ?? "");
  const target = getAt(library, [spec.kind, chosen]);
  // An inline definition starts as a copy of the one that the field named.
  const choose = (id: string) =>
    set(path, id === INLINE ? (target ?? starterOf(spec.kind, library)) : id);
  return (
    <span className="row tight">
      <select
        className="grow"
        {...useDescribed(slot)}
        value={chosen}
        onChange={(event) => choose(event.target.value)}
      >
        {chosen !== INLINE && !ids.includes(chosen) && (
          <option value={chosen}>{chosen ? `${chosen} (missing)` : "Choose…"}</option>
        )}
        {spec.inline && <option value={INLINE}>Defined here</option>}
        {ids.map((id) => (
          <option key={id} value={id}>
            {id}
          </option>
        ))}
      </select>
      {chosen && chosen !== INLINE && (
        <a
          className="button quiet icon"
          href={href(spec.kind, chosen)}
          aria-label={`Open ${chosen}`}
          title={`Open ${chosen}`}
        >
          <ArrowUpRight aria-hidden />
        </a>
      )}
    </span>
  );
}

/** Edits any JSON. It also shows a value of the wrong type, so that the form never hides one. */
function AnyJson({ path, value, label }: Slot) {
  const { set } = useForm();
  const faultOf = (text: string) => (text.trim() ? faultIn(text)?.fault : undefined);
  return (
    <SettledBox
      multiline
      label={label}
      text={value === undefined ? "" : formatJson(value)}
      faultOf={faultOf}
      onSettle={(text) => set(path, text.trim() ? parseJson(text) : undefined)}
    />
  );
}

function CharacterDisplay(slot: Slot) {
  const { path, value } = slot;
  const { set } = useForm();
  const model = textOf(objectOf(value).model) ?? "";
  const names = (useModelList().data ?? []).map(({ name }) => name);
  return (
    <span className="display-fields">
      <Select
        aria-label="Model"
        value={model}
        options={[...new Set(["", ...names, model])]}
        textOf={(name) => name || "Plain figure"}
        onChange={(name) => set(path, setAt(value, ["model"], name || undefined))}
      />
      <AnyJson {...slot} />
    </span>
  );
}

export function Control(slot: Slot) {
  const { spec } = slot;
  switch (spec.widget) {
    case "text":
    case "number":
    case "expression":
    case "frame":
    case "actor":
    case "names":
      return <Typed {...slot} spec={spec} />;
    case "vector":
      return <Vector {...slot} spec={spec} />;
    case "boolean":
      return <Switch {...slot} spec={spec} />;
    case "choice":
      return <Choice {...slot} spec={spec} />;
    case "choices":
      return <Choices {...slot} spec={spec} />;
    case "bone":
      return <Bone {...slot} />;
    case "reference":
      return <Reference {...slot} spec={spec} />;
    case "display":
      return <CharacterDisplay {...slot} />;
    default:
      return <AnyJson {...slot} />;
  }
}
