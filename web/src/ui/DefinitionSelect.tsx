import type { ComponentProps } from "react";
import type { Kind } from "../api/kinds";
import { useDefinitions } from "../api/library";

interface DefinitionSelectProps extends Omit<ComponentProps<"select">, "onChange"> {
  kind: Kind;
  value: string;
  /** What the empty value means, where nothing need be chosen. */
  none?: string;
  onChange: (id: string) => void;
}

export function DefinitionSelect({ kind, none, onChange, ...rest }: DefinitionSelectProps) {
  const { data } = useDefinitions(kind);
  const listed = (none && rest.value === "") || data?.some(({ id }) => id === rest.value);
  return (
    <select required={!none} {...rest} onChange={(event) => onChange(event.target.value)}>
      {none && <option value="">{none}</option>}
      {!listed && <option value={rest.value}>{rest.value || `No ${kind}`}</option>}
      {data?.map(({ id }) => (
        <option key={id} value={id}>
          {id}
        </option>
      ))}
    </select>
  );
}
