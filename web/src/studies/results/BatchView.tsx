import { useId } from "react";
import { Histogram } from "../../charts/plots";
import { playersInWords } from "../../playback/players";
import { capital, count, figure, fixed, percent, seconds } from "../../ui/format";
import { Card } from "../../ui/Panel";
import { Table } from "../../ui/Table";
import { cssValue, teamColor } from "../../ui/theme";
import type { Batch } from "../types";
import { ActorView } from "./ActorView";
import { interval, meanColumns, Rates, teamRows } from "./bars";
import { useShown } from "./context";
import { warningsOf, OwnWarnings } from "./Warnings";
import { ENDINGS } from "./endings";
import { usePicked } from "./picked";
import { Watch } from "./Watch";

const QUANTILES = {
  min: "Least",
  p5: "5%",
  p25: "25%",
  p50: "Median",
  p75: "75%",
  p95: "95%",
  max: "Most",
};

export function Lengths({ ticks }: Pick<Batch, "ticks">) {
  const { tickRate } = useShown();
  const { from, width, counts } = ticks.histogram;
  const time = (i: number) => (from + i * width) / tickRate;
  const bars = counts.map((count, i) => ({
    count,
    mark: `${figure(time(i), 1)} s`,
    range: `${figure(time(i), 2)} to ${figure(time(i + 1), 2)} s`,
  }));
  return (
    <Card
      title="Fight length"
      actions={<span className="muted numeric">mean {seconds(ticks.mean, tickRate)}</span>}
    >
      <Histogram label="Fight length" bars={bars} height={220} />
      <dl className="quantiles">
        {Object.entries(QUANTILES).map(([key, name]) => (
          <div key={key}>
            <dt>{name}</dt>
            <dd>{fixed(ticks[key as keyof typeof QUANTILES] / tickRate)} s</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

export function NotableRuns({ batch: { notable, point } }: { batch: Batch }) {
  const { study, tickRate } = useShown();
  const rows = Object.entries(notable).flatMap(([name, run]) => (run ? { name, ...run } : []));
  return (
    <Table
      label="Notable runs"
      rows={rows}
      columns={[
        { title: "Run to watch", cell: ({ name }) => capital(name) },
        { title: "Winner", cell: ({ winner }) => winner ?? <span className="faint">none</span> },
        { title: "Length", numeric: true, cell: ({ ticks }) => seconds(ticks, tickRate) },
        {
          title: "",
          numeric: true,
          cell: ({ name, run }) => (
            <Watch label={`Watch the ${name} run`} request={{ study: study.id, point, run }} />
          ),
        },
      ]}
    />
  );
}

export function Actors({
  actors,
  teams,
}: {
  actors: NonNullable<Batch["actors"]>;
  teams: string[];
}) {
  const group = useId();
  const [picked, setPicked] = usePicked("actor", Object.keys(actors));
  const rows = Object.entries(actors).map(([id, actor]) => ({
    id,
    ...actor,
    color: actor.team === null ? cssValue("motion") : teamColor(actor.team, teams),
  }));
  const shown = rows.find(({ id }) => id === picked);
  if (!shown) return null;
  return (
    <>
      <Card
        title="Actors"
        actions={<span className="muted">Means for one run. Pick one to see why.</span>}
      >
        <Table
          label="Actors"
          rows={rows}
          columns={[
            {
              title: "Actor",
              value: (row) => row.id,
              cell: ({ id }) => (
                <label className="row pick">
                  <input
                    type="radio"
                    name={group}
                    checked={id === shown.id}
                    onChange={() => setPicked(id)}
                  />
                  <bdi>{id}</bdi>
                </label>
              ),
            },
            {
              title: "Team",
              value: (row) => row.team,
              cell: ({ team, color }) => (
                <>
                  <i className="swatch" style={{ background: color }} />
                  <bdi>{team ?? "none"}</bdi>
                </>
              ),
            },
            {
              title: "Survives",
              numeric: true,
              value: (row) => row.survival_rate.mean,
              cell: (row) => percent(row.survival_rate.mean),
            },
            {
              title: "hp left",
              numeric: true,
              value: (row) => row.hp_left.mean,
              cell: (row) => percent(row.hp_left.mean),
            },
            ...meanColumns(rows, {
              Dealt: "damage_dealt",
              Overkill: "overkill",
              "Self-harm": "self_harm",
              Taken: "damage_taken",
              "Of it, by shields": "absorbed",
              Healing: "healing",
              Overheal: "overheal",
            }),
          ]}
        />
      </Card>
      <ActorView id={shown.id} actor={shown} color={shown.color} />
    </>
  );
}

export const endingRows = (batch: Batch) =>
  ENDINGS.flatMap(({ member, name, color }) => {
    const rate = batch[member];
    // With the teams' rates, that of draws always makes up the whole.
    return rate && (rate.mean > 0 || member === "draw_rate")
      ? { name, rate, color: cssValue(color) }
      : [];
  });

function AtAverageLevel({ batch }: { batch: Batch }) {
  return (
    <Card
      title="At the average level"
      actions={<span className="muted numeric">{count(batch.runs, "run")}</span>}
    >
      <OwnWarnings warnings={warningsOf(batch)} about="these runs" />
      <Rates
        label="Win rates at the average level"
        rows={[...teamRows(batch.win_rate), ...endingRows(batch)]}
      />
      <p className="padded muted">
        A policy here reacts with no delay, which no person can. If the two figures differ, this is
        the one about people. Who played: {playersInWords(batch.players ?? [])}.
      </p>
    </Card>
  );
}

export function BatchView({ result: batch }: { result: Batch | null | undefined }) {
  const { study } = useShown();
  if (!batch?.runs) return <p className="faint">None of these runs has finished.</p>;
  const isWholeStudy = batch === (study.result ?? study.partial);
  const runs = (
    <span className="muted numeric" title={`Digest ${batch.digest}`}>
      {count(batch.runs, "run")}
      {interval(batch.draw_rate) && ", 95% intervals"}
    </span>
  );
  return (
    <>
      {!isWholeStudy && <OwnWarnings warnings={warningsOf(batch)} about="these runs" />}
      <div className="columns">
        <Card title="Who wins" actions={runs}>
          <Rates label="Win rates" rows={[...teamRows(batch.win_rate), ...endingRows(batch)]} />
          <NotableRuns batch={batch} />
        </Card>
        {batch.at_average_level && <AtAverageLevel batch={batch.at_average_level} />}
        <Lengths ticks={batch.ticks} />
      </div>
      {batch.actors && <Actors actors={batch.actors} teams={Object.keys(batch.win_rate)} />}
    </>
  );
}
