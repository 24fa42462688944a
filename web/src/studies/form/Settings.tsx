import { Plus, X } from "lucide-react";
import { useId } from "react";
import { isObject } from "../../api/json";
import { Button, IconButton } from "../../ui/Button";
import { durationOf, valueText } from "../values";
import { BLANK, unitOf, type Lookup, type Setting } from "./draft";

type Typed = Exclude<keyof Setting, "unit">;

const INPUTS = {
  values: [{ field: "value", label: "New value" }],
  lists: [{ field: "value", label: "Values", example: "4, 6, 8 or 400..700 by 50" }],
  ranges: [
    { field: "value", label: "Lowest" },
    { field: "high", label: "Highest" },
    { field: "step", label: "Step" },
  ],
} satisfies Record<string, { field: Typed; label: string; example?: string }[]>;

interface SettingsProps {
  legend: string;
  takes: keyof typeof INPUTS;
  /** The fewest rows. */
  least: number;
  settings: Setting[];
  suggestions: Map<string, unknown>;
  now: Lookup;
  onChange: (settings: Setting[]) => void;
}

/** A plain number counts ticks in these, and frames in the other kinds of definition. */
const IN_TICKS = /^\/(characters|scenarios?|rules)\//;

interface UnitProps {
  setting: Setting;
  now: Lookup;
  onChange: (unit: Setting["unit"]) => void;
}

/** A field that is written as a time gets a unit, since a typed 5 could be seconds or frames. */
function Unit({ setting, now, onChange }: UnitProps) {
  const pointer = setting.pointer.trim();
  const unit = unitOf(setting, now);
  if (unit === "plain" && !durationOf(now(pointer))) return null;
  return (
    <select
      aria-label="Unit"
      title="What a typed number counts"
      value={unit}
      onChange={({ target }) => onChange(target.value as Setting["unit"])}
    >
      <option value="s">seconds</option>
      <option value="ms">ms</option>
      <option value="plain">{IN_TICKS.test(pointer) ? "ticks" : "frames"}</option>
    </select>
  );
}

/** A pointer that is still being typed may lead to a whole definition, which is not shown. */
function Now({ value }: { value: unknown }) {
  if (value === undefined || isObject(value)) return null;
  return <small className="ellipsis">now {valueText(value)}</small>;
}

/** Rows of a place in the pack and what to put there. */
export function Settings(props: SettingsProps) {
  const { legend, takes, least, settings, suggestions, now, onChange } = props;
  const list = useId();
  const set = (index: number, change: Partial<Setting>) =>
    onChange(settings.with(index, { ...settings[index]!, ...change }));
  const bind = (index: number, field: Typed) => ({
    value: settings[index]![field],
    required: field !== "step",
    spellCheck: false,
    onChange: ({ target }: { target: HTMLInputElement }) =>
      set(index, { [field]: target.value, ...(field === "pointer" && { unit: undefined }) }),
  });

  return (
    <fieldset className="settings">
      <legend>{legend}</legend>
      {settings.map((setting, index) => (
        <div key={index} className="row">
          <span className="pointer">
            <input
              aria-label="Field"
              list={list}
              placeholder="Type to find a field, such as hp or startup"
              {...bind(index, "pointer")}
            />
            <Now value={now(setting.pointer.trim())} />
          </span>
          {INPUTS[takes].map((input) => (
            <input
              key={input.field}
              className={takes}
              aria-label={input.label}
              placeholder={"example" in input ? input.example : input.label}
              {...(takes === "ranges" && { type: "number", step: "any" })}
              {...bind(index, input.field)}
            />
          ))}
          <Unit setting={setting} now={now} onChange={(unit) => set(index, { unit })} />
          <IconButton
            icon={X}
            label="Remove this field"
            disabled={settings.length <= least}
            onClick={() => onChange(settings.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button variant="quiet" icon={Plus} onClick={() => onChange([...settings, BLANK])}>
        Add a field
      </Button>
      {settings.length > 0 && (
        <datalist id={list}>
          {[...suggestions].map(([pointer, value]) => (
            <option key={pointer} value={pointer} label={valueText(value)} />
          ))}
        </datalist>
      )}
    </fieldset>
  );
}
