import { Histogram } from "../../charts/plots";
import { href } from "../../shell/route";
import { fixed, percent } from "../../ui/format";
import { Card } from "../../ui/Panel";
import { Table } from "../../ui/Table";
import type { ActorResult, Source } from "../types";
import { amount, meanColumns, Meter, shareColumns } from "./bars";

interface ActorProps {
  actor: ActorResult;
  color: string;
}

const None = ({ children }: { children: string }) => <p className="padded faint">{children}</p>;

function Sources({ actor: { sources, damage_dealt }, color }: ActorProps) {
  if (sources.length === 0) return <None>It cast nothing and dealt no damage.</None>;
  const most = Math.max(...sources.map((source) => source.damage ?? 0));
  const name = ({ kind, id }: Source) =>
    id === null ? (
      "Its own triggers"
    ) : (
      <>
        <a href={href(`${kind}s`, id)}>{id}</a>{" "}
        {kind === "buff" && <span className="faint">buff</span>}
      </>
    );
  return (
    <Table
      label="Sources"
      rows={sources}
      columns={[
        { title: "Source", value: (source) => source.id, cell: name },
        {
          title: "Damage",
          value: (source) => source.damage,
          cell: ({ damage }) => (
            <Meter share={(damage ?? most) / most} color={color}>
              {amount(damage)}
            </Meter>
          ),
        },
        {
          title: "Share",
          numeric: true,
          cell: ({ damage }) =>
            damage && damage_dealt ? (
              percent(damage / damage_dealt)
            ) : (
              <span className="faint">–</span>
            ),
        },
        ...meanColumns(sources, {
          Overkill: "overkill",
          "Self-harm": "self_harm",
          Healing: "healing",
          Overheal: "overheal",
          Casts: "casts",
          Hits: "hits",
          Evaded: "evades",
          Whiffs: "whiffs",
          Blocked: "blocks",
        }),
        ...shareColumns(sources, { Missed: "miss_rate", "Of its kills": "kill_share" }),
      ]}
    />
  );
}

function Uptime({ actor }: { actor: ActorResult }) {
  const rows = [
    ...Object.entries(actor.control_uptime).map(([name, share]) => ({
      name,
      share,
      kind: "control",
    })),
    ...Object.entries(actor.buff_uptime).map(([name, share]) => ({ name, share, kind: "buff" })),
  ].filter(({ share }) => share > 0);
  if (rows.length === 0) return <None>It bore no buff and was never stunned.</None>;
  return (
    <Table
      label="Uptime"
      rows={rows}
      initialOrder={{ title: "Of the fight", descending: true }}
      columns={[
        {
          title: "Under",
          value: (row) => row.name,
          cell: ({ name, kind }) => (
            <>
              <bdi>{name}</bdi> <span className="faint">{kind}</span>
            </>
          ),
        },
        {
          title: "Of the fight",
          value: (row) => row.share,
          cell: ({ share, kind }) => (
            <Meter share={share} color={`var(--${kind === "buff" ? "buff" : "stun"})`}>
              {percent(share)}
            </Meter>
          ),
        },
      ]}
    />
  );
}

function Policy({ actor: { policy }, color }: ActorProps) {
  if (policy.length === 0) return <None>No policy plays it.</None>;
  const most = Math.max(...policy.map((entry) => entry.taken));
  return (
    <Table
      label="Policy entries"
      rows={policy}
      columns={[
        {
          title: "Entry",
          value: (row) => row.entry,
          cell: ({ entry, action }) => (
            <>
              <span className="faint numeric">{entry}</span> {action}
            </>
          ),
        },
        {
          title: "Taken in a run",
          value: (row) => row.taken,
          cell: ({ taken }) => (
            <Meter share={taken / most} color={color}>
              {taken === 0 ? "never" : fixed(taken, 2)}
            </Meter>
          ),
        },
      ]}
    />
  );
}

/** Why one actor fared as it did, as means for one run. */
export function ActorView({ id, ...props }: ActorProps & { id: string }) {
  const bars = props.actor.hp_left.histogram.map((count, i) => ({
    count,
    mark: `${i * 10}%`,
    range: `${i * 10} to ${i * 10 + 10}% of hp`,
  }));
  return (
    <>
      <Card title={`${id}: damage by source, in a run`}>
        <Sources {...props} />
      </Card>
      <div className="columns">
        <Card title="Uptime">
          <Uptime actor={props.actor} />
        </Card>
        <Card title="Policy">
          <Policy {...props} />
        </Card>
        <Card title="hp left when it survives">
          {bars.some((bar) => bar.count > 0) ? (
            <Histogram label={`hp left of ${id}`} bars={bars} color={props.color} />
          ) : (
            <None>It never survived.</None>
          )}
        </Card>
      </div>
    </>
  );
}
