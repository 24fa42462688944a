import type { ComponentProps } from "react";
import { useDefinitions } from "../api/definitions";
import type { Kind } from "../api/kinds";

interface DefinitionSelectProps extends Omit<ComponentProps<"select">, "onChange"> {
  kind: Kind;
  value: string;
  onChange: (id: string) => void;
}

export function DefinitionSelect({ kind, onChange, ...rest }: DefinitionSelectProps) {
  const { data } = useDefinitions(kind);
  const listed = data?.some(({ id }) => id === rest.value);
  return (
    <select required {...rest} onChange={(event) => onChange(event.target.value)}>
      {!listed && <option value={rest.value}>{rest.value || `No ${kind}`}</option>}
      {data?.map(({ id }) => (
        <option key={id} value={id}>
          {id}
        </option>
      ))}
    </select>
  );
}
