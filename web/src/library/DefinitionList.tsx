import { GraduationCap, Plus, SearchX } from "lucide-react";
import { useState } from "react";

import type { Schemas } from "../api/client";
import { KIND, type Kind } from "../api/kinds";
import { useDefinitions } from "../api/library";
import { href, useTitle } from "../shell/route";
import { Button } from "../ui/Button";
import { Filter, matches } from "../ui/Filter";
import { capital, moment } from "../ui/format";
import { useKeys } from "../ui/keys";
import { Badge } from "../ui/Notice";
import { Empty, Loaded } from "../ui/states";
import { Table, type Column } from "../ui/Table";
import { CreateDialog } from "./CreateDialog";
import { iconOf } from "./icons";
import { unsavedIds } from "./unsaved";

/** A draft whose definition someone has deleted has only an id. */
type Row = Partial<Schemas["DefinitionEntry"]> & { id: string };

export function DefinitionList({ kind }: { kind: Kind }) {
  const { noun, purpose } = KIND[kind];
  const isTrained = kind === "bots";
  const entries = useDefinitions(kind);
  const unsaved = unsavedIds(kind);
  const [filter, setFilter] = useState("");
  const [creating, setCreating] = useState(false);
  useTitle(capital(kind));
  useKeys("Library", [{ keys: ["N"], label: `New ${noun}`, run: () => setCreating(true) }]);

  const columns: Column<Row>[] = [
    {
      title: "Id",
      value: ({ id }) => id,
      cell: ({ id }) => (
        <span className="row">
          <a href={href(kind, id)} dir="auto">
            {id}
          </a>
          {unsaved.includes(id) && <Badge tone="warning">Unsaved</Badge>}
        </span>
      ),
    },
    { title: "Description", cell: ({ description }) => <bdi className="muted">{description}</bdi> },
    { title: "Revision", numeric: true, value: ({ revision }) => revision },
    {
      title: "Changed",
      numeric: true,
      value: (row) => row.updated_at,
      cell: (row) => (
        <span className="muted">{row.updated_at ? moment(row.updated_at) : "Deleted"}</span>
      ),
    },
  ];

  function list(stored: Row[]) {
    const orphans = unsaved
      .filter((id) => !stored.some((row) => row.id === id))
      .map((id): Row => ({ id }));
    const all = [...orphans, ...stored];
    const rows = all.filter(({ id, description }) => matches(filter, id, description));
    if (all.length === 0) {
      return (
        <Empty icon={iconOf(kind)} title={`There are no ${kind} yet`}>
          {purpose} {isTrained ? "Train" : "Create"} one, or drop a file on this page to import it.
        </Empty>
      );
    }
    if (rows.length === 0) return <Empty icon={SearchX} title={`No ${noun} matches “${filter}”`} />;
    return <Table label={capital(kind)} columns={columns} rows={rows} />;
  }

  return (
    <section className="panel">
      <header className="toolbar page-title">
        <h1>{capital(kind)}</h1>
        <span className="grow ellipsis muted">{purpose}</span>
        <Filter value={filter} onChange={setFilter} />
        <Button
          variant={isTrained ? undefined : "primary"}
          icon={Plus}
          onClick={() => setCreating(true)}
        >
          New {noun}
        </Button>
        {isTrained && (
          <a className="button primary" href={href("studies", undefined, { kind: "learn" })}>
            <GraduationCap aria-hidden />
            Train bots
          </a>
        )}
      </header>
      <div className="scroll library-table definitions">
        <Loaded query={entries}>{list}</Loaded>
      </div>
      {creating && <CreateDialog kind={kind} onClose={() => setCreating(false)} />}
    </section>
  );
}
