import { useQuery } from "@tanstack/react-query";
import { SearchX, Table2 } from "lucide-react";
import { useState } from "react";

import { api, everyPage, unwrap, type Schemas } from "../api/client";
import { getAt, listOf } from "../api/json";
import { definitionsOf, useLibrary } from "../api/library";
import { href, useTitle } from "../shell/route";
import { Filter, matches } from "../ui/Filter";
import { Empty, Loaded } from "../ui/states";
import { Table, type Column } from "../ui/Table";
import { Figure, FIGURES } from "./figures";

type Row = Schemas["FrameDataEntry"] & { owners: string };

const COLUMNS: Column<Row>[] = [
  {
    title: "Skill",
    value: ({ id }) => id,
    cell: ({ id, error, frame_data }) => (
      <>
        <a href={href("skills", id)} dir="auto">
          {id}
        </a>
        {error && <small className="unmeasured">Not measured: {error}</small>}
        {frame_data?.warnings && (
          <small className="unmeasured">{frame_data.warnings.join(" ")}</small>
        )}
      </>
    ),
  },
  {
    title: "Characters",
    value: ({ owners }) => owners || null,
    cell: ({ owners }) => <bdi className="muted">{owners}</bdi>,
  },
  { title: "FPS", numeric: true, value: (row) => row.frame_data?.fps },
  ...FIGURES.map(({ field, title }): Column<Row> => ({
    title,
    numeric: true,
    value: (row) => row.frame_data?.[field],
    cell: (row) => <Figure data={row.frame_data} field={field} />,
  })),
];

export function FrameDataTable() {
  const [filter, setFilter] = useState("");
  const characters = Object.entries(definitionsOf(useLibrary().data ?? {}, "characters"));
  const measured = useQuery({
    queryKey: ["library", "frame data"],
    queryFn: () => everyPage((query) => unwrap(api.GET("/v1/frame-data", { params: { query } }))),
  });
  useTitle("Frame data");

  function table(entries: Schemas["FrameDataEntry"][]) {
    const ownersOf = (skill: string) =>
      characters
        .flatMap(([id, character]) =>
          listOf(getAt(character, ["skills"])).includes(skill) ? [id] : [],
        )
        .join(", ");
    const rows = entries
      .map((entry) => ({ ...entry, owners: ownersOf(entry.id) }))
      .filter(({ id, owners }) => matches(filter, id, owners));
    if (entries.length === 0) {
      return (
        <Empty icon={Table2} title="There are no skills to measure">
          <p>
            <a href={href("skills")}>Create a skill</a> or drop a frame-data table on this page.
          </p>
        </Empty>
      );
    }
    if (rows.length === 0) return <Empty icon={SearchX} title={`No skill matches “${filter}”`} />;
    return <Table label="Frame data" columns={COLUMNS} rows={rows} />;
  }

  return (
    <section className="panel">
      <header className="toolbar page-title">
        <h1>Frame data</h1>
        <span className="grow ellipsis muted">
          Measured against a dummy, in each skill's own frames.
        </span>
        <Filter value={filter} onChange={setFilter} />
      </header>
      <div className="scroll library-table">
        <Loaded query={measured}>{table}</Loaded>
      </div>
    </section>
  );
}
