import type { ComponentProps } from "react";

interface SelectProps<Value> extends Omit<ComponentProps<"select">, "value" | "onChange"> {
  value: Value | undefined;
  options: readonly Value[];
  /** An option's text. By default it is the value itself. */
  textOf?: (value: Value) => string;
  onChange: (value: Value, select: HTMLSelectElement) => void;
}

export function Select<Value extends string | number>(props: SelectProps<Value>) {
  const { options, textOf = String, onChange, ...rest } = props;
  return (
    <select {...rest} onChange={({ target }) => onChange(options[target.selectedIndex]!, target)}>
      {options.map((option) => (
        <option key={option} value={option}>
          {textOf(option)}
        </option>
      ))}
    </select>
  );
}
