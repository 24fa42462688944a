import { Plus, X } from "lucide-react";
import { useId } from "react";
import { Button, IconButton } from "../../ui/Button";
import { valueText } from "../studies";
import { BLANK, type Setting } from "./draft";

const INPUTS = {
  value: [{ field: "value", label: "New value" }],
  list: [{ field: "value", label: "Values", example: "4, 6, 8 or 400..700 by 50" }],
  range: [
    { field: "value", label: "Lowest" },
    { field: "high", label: "Highest" },
    { field: "step", label: "Step" },
  ],
} satisfies Record<string, { field: keyof Setting; label: string; example?: string }[]>;

interface SettingsProps {
  legend: string;
  takes: keyof typeof INPUTS;
  /** The fewest rows. */
  least: number;
  settings: Setting[];
  suggestions: Map<string, unknown>;
  onChange: (settings: Setting[]) => void;
}

/** Rows of a place in the pack and what to put there. */
export function Settings({ legend, takes, least, settings, suggestions, onChange }: SettingsProps) {
  const list = useId();
  const bind = (index: number, field: keyof Setting) => ({
    value: settings[index]![field],
    required: field !== "step",
    spellCheck: false,
    onChange: ({ target }: { target: HTMLInputElement }) =>
      onChange(settings.with(index, { ...settings[index]!, [field]: target.value })),
  });

  return (
    <fieldset className="settings">
      <legend>{legend}</legend>
      {settings.map(({ pointer }, index) => (
        <div key={index} className="row">
          <span className="pointer">
            <input
              aria-label="Field"
              list={list}
              placeholder="Type to find a field, such as hp or startup"
              {...bind(index, "pointer")}
            />
            {suggestions.has(pointer) && (
              <small className="ellipsis">now {valueText(suggestions.get(pointer))}</small>
            )}
          </span>
          {INPUTS[takes].map((input) => (
            <input
              key={input.field}
              className={takes}
              aria-label={input.label}
              placeholder={"example" in input ? input.example : input.label}
              {...(takes === "range" && { type: "number", step: "any" })}
              {...bind(index, input.field)}
            />
          ))}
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
