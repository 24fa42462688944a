import { objectOf } from "../../api/json";
import { count, figure, percent, seconds } from "../../ui/format";
import { Card } from "../../ui/Panel";
import { Table } from "../../ui/Table";
import { Tabs } from "../../ui/Tabs";
import type { Batch, Compare, Rate } from "../types";
import { interval, points, Rates, teamRows } from "./bars";
import { BatchView } from "./BatchView";
import { useShown } from "./context";
import { endingsIn } from "./endings";
import { usePicked } from "./picked";
import { Values } from "./Values";

interface PairProps {
  names: [string, string];
  before: Batch;
  after: Batch;
  difference: Record<string, Rate>;
  changed: number;
  adapted: Compare["adapted"];
}

function Adapted({ adapted: { effort, sets } }: { adapted: NonNullable<Compare["adapted"]> }) {
  const [team = ""] = Object.keys(sets[0]?.difference ?? {});
  return (
    <p className="muted">
      {count(sets.length, "set")} of bots adapted to each version, at an effort of {figure(effort)}.
      By set, the win rate of <bdi>{team}</bdi> moves by{" "}
      {sets.map(({ difference }) => points(difference[team]!)).join(", ")} points. The intervals
      cover that spread.
    </p>
  );
}

/** The same seeds, run before and after a change. */
export function Pair({ names, before, after, difference, changed, adapted }: PairProps) {
  const { tickRate } = useShown();
  const rate = (rate?: Rate) => (rate ? percent(rate.mean) : "–");
  const row = (name: string, read: (batch: Batch) => string) => ({
    name,
    cells: [read(before), read(after)],
  });
  const rows = [
    ...Object.keys({ ...before.win_rate, ...after.win_rate }).map((team) =>
      row(`${team} wins`, (batch) => rate(batch.win_rate[team])),
    ),
    ...endingsIn([before, after]).map(({ member, name }) =>
      row(name, (batch) => rate(batch[member])),
    ),
    row("Mean length", (batch) => seconds(batch.ticks.mean, tickRate)),
  ];
  return (
    <div className="pair">
      <div>
        <Rates label="Shift of each win rate" rows={teamRows(difference)} shifts />
        <p className="muted">
          {figure(changed)} of {count(after.runs, "pair")} of runs went differently.
          {!adapted &&
            Object.values(difference).some((shift) => interval(shift)) &&
            " The 95% intervals come from the pairs."}
        </p>
        {adapted && <Adapted adapted={adapted} />}
      </div>
      <Table
        label="Before and after"
        rows={rows}
        columns={[
          { title: "", cell: ({ name }) => name },
          ...names.map((title, i) => ({
            title,
            numeric: true,
            cell: ({ cells }: (typeof rows)[0]) => cells[i],
          })),
        ]}
      />
    </div>
  );
}

export function CompareView({
  result: { base, variant, difference, changed_runs, replaced, adapted },
}: {
  result: Compare;
}) {
  const { study } = useShown();
  const [side = "variant", setSide] = usePicked("side", ["variant", "base"]);
  return (
    <>
      <Card
        title="What the change does"
        actions={<Values values={objectOf(study.request.variant)} replaced={replaced} />}
      >
        {base && variant && difference && (
          <Pair
            names={["Base", "Variant"]}
            before={base}
            after={variant}
            difference={difference}
            changed={changed_runs}
            adapted={adapted}
          />
        )}
        {!difference && study.request.adapt !== undefined && (
          <p className="padded faint">
            The figures come once every set of bots has adapted and played.
          </p>
        )}
      </Card>
      <Tabs
        label="Side"
        tabs={{ base: "Base", variant: "Variant" }}
        value={side}
        onChange={setSide}
      />
      <BatchView result={side === "base" ? base : variant} />
    </>
  );
}
