import { href } from "../../../shell/route";
import { count, fixed, percent } from "../../../ui/format";
import { Card } from "../../../ui/Panel";
import { Table, type Column } from "../../../ui/Table";
import { teamColor } from "../../../ui/theme";
import type { Learned, Rate } from "../../types";
import { amount, interval, Meter, points, Rates, teamRows } from "../bars";
import { endingRows, NotableRuns } from "../BatchView";
import { useShown } from "../context";
import { HeatMap } from "../HeatMap";
import { usePicked } from "../picked";
import { Watch } from "../Watch";

type Pairing = NonNullable<Learned["pairings"]>[number];

function Spread({ rate, show }: { rate: Rate; show: (value: number) => string }) {
  return (
    <>
      {show(rate.mean)} <small className="spread">{interval(rate, show)}</small>
    </>
  );
}

export function WinRates({ result }: { result: Learned }) {
  const { pairings, runs } = result;
  // In self-play, only the rates of wins and draws have a range over the pairings.
  const endings = endingRows(result).map((row) =>
    pairings && row.rate !== result.draw_rate
      ? { ...row, rate: { ...row.rate, low: null, high: null } }
      : row,
  );
  const note = pairings
    ? `range over ${count(pairings.length, "pairing")}`
    : interval(result.draw_rate) && "95% intervals";
  return (
    <Card
      title="Who wins"
      actions={
        <span className="muted numeric">
          {[count(runs, "run"), note].filter(Boolean).join(", ")}
        </span>
      }
    >
      <Rates label="Win rates" rows={[...teamRows(result.win_rate), ...endings]} />
      <NotableRuns batch={result} />
    </Card>
  );
}

export function Pairings({ result, pairings }: { result: Learned; pairings: Pairing[] }) {
  const { study } = useShown();
  const [picked = "0", setPicked] = usePicked("pairing", Object.keys(pairings));
  const teams = Object.keys(result.win_rate);
  const watch = ({ point, run, sets }: Pairing) => (
    <Watch
      label={`Watch ${teams.map((team) => `set ${sets[team]! + 1} of ${team}`).join(" against ")}`}
      request={{ study: study.id, point, run }}
    />
  );
  if (teams.length !== 2) {
    const columns = teams.map((team): Column<Pairing> => ({
      title: `${team} wins`,
      numeric: true,
      value: ({ win_rate }) => win_rate[team],
      cell: ({ win_rate, sets }) => (
        <>
          {percent(win_rate[team]!)} <small className="muted">set {sets[team]! + 1}</small>
        </>
      ),
    }));
    return (
      <Card title="Each pairing of sets">
        <Table
          label="Pairings"
          rows={pairings}
          columns={[...columns, { title: "", numeric: true, cell: watch }]}
        />
      </Card>
    );
  }
  const [one, other] = teams as [string, string];
  const names = Array.from({ length: result.training.sets }, (_, set) => `Set ${set + 1}`);
  const at = (row: number, column: number) =>
    pairings.findIndex(({ sets }) => sets[one] === row && sets[other] === column);
  const shown = pairings[Number(picked)]!;
  return (
    <Card title={`How often ${one} wins, by who plays`} actions={watch(shown)}>
      <HeatMap
        label="Pairings"
        corner={`${one} ↓  ${other} →`}
        rows={names}
        columns={names}
        rateAt={(row, column) => {
          const mean = pairings[at(row, column)]?.win_rate[one];
          return mean === undefined ? undefined : { mean, low: null, high: null };
        }}
        batchesAt={() => []}
        picked={[shown.sets[one]!, shown.sets[other]!]}
        onPick={(cell) => setPicked(String(at(...cell)))}
      />
    </Card>
  );
}

export function Handicaps({ result }: { result: Learned }) {
  const { handicap, counters = {}, findings } = result;
  const { study } = useShown();
  // A finding's run is one that the counter won.
  const runOf = (team: string) =>
    findings.find((each) => each.kind === "counter" && each.team === team)?.watch.run ?? 0;
  return (
    <div className="stack">
      <Card title="Handicaps">
        {handicap ? (
          <Table
            label="Handicaps"
            rows={Object.entries(handicap)}
            columns={[
              { title: "Team", cell: ([team]) => <bdi>{team}</bdi> },
              {
                title: "The fight is even with its hp times",
                numeric: true,
                cell: ([, factor]) => <Spread rate={factor} show={(n) => fixed(n, 2)} />,
              },
            ]}
          />
        ) : (
          <p className="padded muted">Fights that stall have no handicap.</p>
        )}
      </Card>
      <Card title="Counters">
        <Table
          label="Counters"
          rows={Object.entries(counters)}
          columns={[
            { title: "Team", cell: ([team]) => <bdi>{team}</bdi> },
            {
              title: "Its bot wins",
              numeric: true,
              cell: ([, counter]) => percent(counter.usual_win_rate.mean),
            },
            {
              title: "Its counter wins",
              numeric: true,
              cell: ([, counter]) => <Spread rate={counter.win_rate} show={percent} />,
            },
            {
              title: "",
              numeric: true,
              cell: ([team, { point }]) => (
                <Watch
                  label={`Watch the counter for ${team}`}
                  request={{ study: study.id, point, run: runOf(team) }}
                />
              ),
            },
          ]}
        />
        <p className="padded muted">
          A counter has practised against the other side's finished bot alone. Every bot has one, so
          it is no bound on the truth.
        </p>
      </Card>
    </div>
  );
}

export function SkillWorths({ result: { skills, win_rate } }: { result: Learned }) {
  const colorOf = (team: string) => teamColor(team, Object.keys(win_rate));
  const worth = (title: string, member: "worth" | "worth_in_hp") => ({
    title,
    numeric: true,
    value: (row: (typeof skills)[number]) => row[member].mean,
    cell: ({ [member]: rate }: (typeof skills)[number]) => (
      <span className={rate.low! > 0 || rate.high! < 0 ? undefined : "faint"}>
        <Spread rate={rate} show={points} />
      </span>
    ),
  });
  return (
    <Card title="What each skill is worth">
      <Table
        label="What each skill is worth"
        rows={skills}
        columns={[
          {
            title: "Team",
            value: ({ team }) => team,
            cell: ({ team }) => (
              <>
                <i className="swatch" style={{ background: colorOf(team) }} />
                <bdi>{team}</bdi>
              </>
            ),
          },
          {
            title: "Skill",
            value: ({ skill }) => skill,
            cell: ({ skill }) => <a href={href("skills", skill)}>{skill}</a>,
          },
          {
            title: "Casts a fight",
            numeric: true,
            value: ({ casts }) => casts,
            cell: ({ casts }) => amount(casts),
          },
          {
            title: "Share of the damage",
            value: (row) => row.damage_share,
            cell: ({ team, damage_share }) => (
              <Meter share={damage_share} color={colorOf(team)}>
                {percent(damage_share)}
              </Meter>
            ),
          },
          worth("Worth in wins", "worth"),
          worth("Worth in hp lead", "worth_in_hp"),
        ]}
      />
      <p className="padded muted">
        A skill's worth is the percentage points that its team loses when the skill is taken from
        the finished bots, with a 95% interval. A faint one is within chance.
      </p>
    </Card>
  );
}
