import { fromPointer } from "../../api/json";
import { capital } from "../../ui/format";
import { Badge } from "../../ui/Notice";
import { Table } from "../../ui/Table";
import type { DefinitionChanges } from "../types";
import { valueText } from "../values";

const TONES = { added: "good", removed: "danger" } as const;

interface MovedProps<T> {
  change: { old?: T; new?: T };
  show: (value: T) => string;
}

export function Moved<T>({ change, show }: MovedProps<T>) {
  const side = (value: T | undefined) => (value == null ? "none" : show(value));
  return (
    <span className="moved">
      <del>{side(change.old)}</del> → <ins>{side(change.new)}</ins>
    </span>
  );
}

const Presence = ({ change }: { change: keyof typeof TONES }) => (
  <Badge tone={TONES[change]}>{capital(change)}</Badge>
);

function FieldChange({ field }: { field: DefinitionChanges[number]["fields"][number] }) {
  const alone = !("old" in field) ? "added" : !("new" in field) ? "removed" : undefined;
  return (
    <div className="moved" title={field.pointer}>
      <span className="muted">{fromPointer(field.pointer).slice(2).join(" › ")}</span>{" "}
      {alone ? (
        <>
          <Presence change={alone} /> {valueText(alone === "added" ? field.new : field.old)}
        </>
      ) : (
        <Moved change={field} show={valueText} />
      )}
    </div>
  );
}

/** Definitions that differ, field by field. */
export function Changes({ changes }: { changes: DefinitionChanges }) {
  return (
    <Table
      label="Definitions"
      rows={changes}
      columns={[
        {
          title: "Definition",
          value: ({ kind, id }) => `${kind}/${id}`,
          cell: ({ kind, id }) => (
            <>
              <span className="muted">{kind} /</span> <bdi>{id}</bdi>
            </>
          ),
        },
        {
          title: "Change",
          cell: ({ change, fields }) =>
            change === "changed" ? (
              fields.map((field, index) => <FieldChange key={index} field={field} />)
            ) : (
              <Presence change={change} />
            ),
        },
      ]}
    />
  );
}
