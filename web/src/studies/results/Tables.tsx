/** A result as the tables that its kind describes, for a kind that has no charts of its own. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Fragment, type ReactNode } from "react";
import { api, unwrapExactly, type Schemas } from "../../api/client";
import { getAt, type Json } from "../../api/json";
import { figure, fixed, percent, signed } from "../../ui/format";
import { Card } from "../../ui/Panel";
import { Loaded } from "../../ui/states";
import { Table, type Column } from "../../ui/Table";
import { isOver } from "../studies";
import type { Rate } from "../types";
import { valueText } from "../values";
import { amount, interval, Meter, points } from "./bars";
import { useShown } from "./context";
import { Watch } from "./Watch";

type Item = Schemas["TableItem"];

interface Replay {
  title: string;
  label?: string;
  note?: string;
  point?: number;
  run?: number;
  scenario?: Schemas["Definition"];
}

const ID_LENGTH_MAX = 128;

function ReplayButton({ title, label, note, point, run, scenario }: Replay) {
  const { study } = useShown();
  // A scenario gets an id that says what it shows, since that id is the title of its page.
  const letters = [...title];
  const id =
    letters.length > ID_LENGTH_MAX ? `${letters.slice(0, ID_LENGTH_MAX - 1).join("")}…` : title;
  const pack = getAt((study.result ?? study.partial) as Json, ["pack"]) as Schemas["Pack"];
  const request = scenario
    ? { scenario: id, pack: { ...pack, scenarios: { [id]: scenario } } }
    : { study: study.id, point, run };
  return (
    <Watch label={`Watch ${title}`} request={request}>
      <bdi>{label ?? "Watch"}</bdi> {note && <span className="muted">{note}</span>}
    </Watch>
  );
}

const withInterval = (show: (share: number) => string) => (rate: Rate) => (
  <>
    {show(rate.mean)} <small className="muted">{interval(rate, show)}</small>
  </>
);

/** How a value of each type of column is drawn, given all the values of its column. */
const CELLS: Record<string, (value: never, column: Json[]) => ReactNode> = {
  text: valueText,
  number: (value: Json) => (typeof value === "number" ? figure(value) : valueText(value)),
  bar: (value: number, column) => (
    <Meter
      share={value / Math.max(...column.filter((other) => typeof other === "number"))}
      color="var(--active)"
    >
      {figure(value)}
    </Meter>
  ),
  signed: (value: number) => signed(value),
  mean: amount,
  seconds: (value: number) => `${fixed(value, 2)} s`,
  share: percent,
  rate: withInterval(percent),
  shift: withInterval(points),
  sequence: (texts: string[]) => (
    <span className="row wrap chain">
      {texts.map((text, index) => (
        <Fragment key={index}>
          {index > 0 && <span className="faint">›</span>}
          <bdi className="chip">{text}</bdi>
        </Fragment>
      ))}
    </span>
  ),
  replays: (replays: Replay[]) => (
    <span className="row wrap chain">
      {replays.map((replay, index) => (
        <ReplayButton key={index} {...replay} />
      ))}
    </span>
  ),
};

function ItemView({ heading, text, title = "", columns = [], rows = [], empty }: Item) {
  const { study } = useShown();
  if (heading) return <h2 className="subtitle">{heading}</h2>;
  if (text) return <p className="muted">{text}</p>;
  const valuesOf = columns.map((_, k) => rows.map((row) => row[k] as Json));
  const unfinished = isOver(study) ? "The study stopped before it found any." : "Searching…";
  return (
    <Card title={title}>
      {rows.length === 0 ? (
        <p className="padded faint">{study.state === "done" ? empty : unfinished}</p>
      ) : (
        <Table
          label={title}
          rows={rows as Json[][]}
          columns={columns.map(({ title, type }, k): Column<Json[]> => ({
            title,
            numeric: !["text", "sequence", "replays", "bar"].includes(type),
            value:
              type === "replays"
                ? undefined
                : (row) => (getAt(row[k], ["mean"]) ?? row[k]) as string | number,
            cell: ({ [k]: value = null }) =>
              typeof value === "string" || value === null ? (
                <bdi>{value ?? "–"}</bdi>
              ) : (
                CELLS[type]!(value as never, valuesOf[k]!)
              ),
          }))}
        />
      )}
    </Card>
  );
}

export function Tables() {
  const { id, state } = useShown().study;
  const query = useQuery({
    queryKey: ["studies", "tables", id, state],
    queryFn: () =>
      unwrapExactly<Item[]>(
        api.GET("/v1/studies/{id}/tables", { params: { path: { id } }, parseAs: "text" }),
      ),
    staleTime: isOver({ state }) ? "static" : 0,
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={query}>
      {(items) => items.map((item, index) => <ItemView key={index} {...item} />)}
    </Loaded>
  );
}
