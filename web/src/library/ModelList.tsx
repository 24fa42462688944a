import { Box } from "lucide-react";

import { api, unwrap, type Schemas } from "../api/client";
import { getAt, without, type Json, type JsonObject } from "../api/json";
import { KINDS } from "../api/kinds";
import { definitionsOf, useLibrary, useModelList, type Address } from "../api/library";
import { href, useTitle } from "../shell/route";
import { DeleteButton } from "../ui/DeleteButton";
import { DownloadButton } from "../ui/DownloadButton";
import { figure, moment } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Empty, Loaded } from "../ui/states";
import { Table, type Column } from "../ui/Table";

const PURPOSE = "A character wears a glTF model by naming it under Display.";

/** A character may also be defined inside another definition, such as a scenario. */
function wears(value: Json, model: string): boolean {
  if (getAt(value, ["display", "model"]) === model) return true;
  const parts = Array.isArray(value) ? value : Object.values(without(value, ["meta", "display"]));
  return parts.some((part) => wears(part, model));
}

const wearersOf = (library: JsonObject, model: string): Address[] =>
  KINDS.flatMap((kind) =>
    Object.entries(definitionsOf(library, kind))
      .filter(([, definition]) => wears(definition, model))
      .map(([id]) => ({ kind, id })),
  );

function Links({ addresses }: { addresses: Address[] }) {
  return (
    <span className="row wrap">
      {addresses.map(({ kind, id }) => (
        <a key={`${kind}/${id}`} href={href(kind, id)} dir="auto">
          {id}
        </a>
      ))}
    </span>
  );
}

export function ModelList() {
  const models = useModelList();
  const library = useLibrary().data ?? {};
  useTitle("Models");

  const columns: Column<Schemas["Model"]>[] = [
    { title: "Name", value: ({ name }) => name },
    {
      title: "Worn by",
      cell: ({ name }) => <Links addresses={wearersOf(library, name)} />,
    },
    {
      title: "Size",
      numeric: true,
      value: ({ size }) => size,
      cell: ({ size }) => `${figure(Math.ceil(size / 1000))} kB`,
    },
    {
      title: "Changed",
      numeric: true,
      value: (row) => row.updated_at,
      cell: (row) => <span className="muted">{moment(row.updated_at)}</span>,
    },
    {
      title: "File",
      cell: ({ name }) => {
        const params = { path: { name } };
        const wearers = wearersOf(library, name);
        return (
          <span className="row">
            <DownloadButton
              label="Model"
              name={name}
              fetch={() => unwrap(api.GET("/v1/models/{name}", { params, parseAs: "blob" }))}
            />
            <DeleteButton
              key={name}
              what="model"
              onDelete={() => unwrap(api.DELETE("/v1/models/{name}", { params }))}
            >
              {wearers.length > 0 && (
                <Notice tone="warning">
                  A plain figure will stand in for it in: <Links addresses={wearers} />
                </Notice>
              )}
            </DeleteButton>
          </span>
        );
      },
    },
  ];

  return (
    <section className="panel">
      <header className="toolbar page-title">
        <h1>Models</h1>
        <span className="grow ellipsis muted">{PURPOSE}</span>
      </header>
      <div className="scroll library-table">
        <Loaded query={models}>
          {(rows) =>
            rows.length > 0 ? (
              <Table label="Models" columns={columns} rows={rows} />
            ) : (
              <Empty icon={Box} title="There are no models yet">
                Drop a GLB or glTF file on this page. Until then every actor is a plain figure.
              </Empty>
            )
          }
        </Loaded>
      </div>
    </section>
  );
}
