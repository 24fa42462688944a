import { Box } from "lucide-react";

import { api, unwrap, type Schemas } from "../api/client";
import { getAt } from "../api/json";
import { definitionsOf, useLibrary, useModelList } from "../api/library";
import { href, useTitle } from "../shell/route";
import { DeleteButton } from "../ui/DeleteButton";
import { DownloadButton } from "../ui/DownloadButton";
import { figure, moment } from "../ui/format";
import { Empty, Loaded } from "../ui/states";
import { Table, type Column } from "../ui/Table";

const PURPOSE = "A character wears a glTF model by naming it under Display.";

export function ModelList() {
  const models = useModelList();
  const characters = Object.entries(definitionsOf(useLibrary().data ?? {}, "characters"));
  useTitle("Models");

  const columns: Column<Schemas["Model"]>[] = [
    { title: "Name", value: ({ name }) => name },
    {
      title: "Worn by",
      cell: ({ name }) => (
        <span className="row wrap">
          {characters
            .filter(([, character]) => getAt(character, ["display", "model"]) === name)
            .map(([id]) => (
              <a key={id} href={href("characters", id)} dir="auto">
                {id}
              </a>
            ))}
        </span>
      ),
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
      numeric: true,
      cell: ({ name }) => {
        const params = { path: { name } };
        return (
          <span className="row end">
            <DownloadButton
              label="Model"
              name={name}
              fetch={() => unwrap(api.GET("/v1/models/{name}", { params, parseAs: "blob" }))}
            />
            <DeleteButton
              key={name}
              what="model"
              onDelete={() => unwrap(api.DELETE("/v1/models/{name}", { params }))}
            />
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
