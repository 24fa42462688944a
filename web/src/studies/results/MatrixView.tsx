import { useState } from "react";
import { Card } from "../../ui/Panel";
import { cssValue } from "../../ui/theme";
import type { Batch, Matrix } from "../types";
import { Rates } from "./bars";
import { BatchView } from "./BatchView";
import { HeatMap } from "./HeatMap";

/** A pair's result under its characters' names: the scenario's own may be those of others. */
function renamed({ characters, result }: Matrix["pairs"][number], teams: string[]): Batch | null {
  if (!result) return null;
  const nameOf = (team: string | null) => characters[teams.indexOf(team ?? "")] ?? team;
  const rewrite = <T,>(record: Record<string, T>, entry: (key: string, value: T) => [string, T]) =>
    Object.fromEntries(Object.entries(record).map(([key, value]) => entry(key, value)));
  return {
    ...result,
    win_rate: rewrite(result.win_rate, (team, rate) => [nameOf(team)!, rate]),
    notable: rewrite(result.notable, (name, run) => [
      name,
      run && { ...run, winner: nameOf(run.winner) },
    ]) as Batch["notable"],
    actors:
      result.actors &&
      rewrite(result.actors, (id, actor) => {
        const team = nameOf(actor.team);
        return [
          team === id || team === null ? id : `${team}, in the place of ${id}`,
          { ...actor, team },
        ];
      }),
  };
}

export function MatrixView({
  result: { characters, teams, pairs, grid, overall },
}: {
  result: Matrix;
}) {
  const [picked, setPicked] = useState<[number, number]>([0, 1]);
  const [one, other] = picked.map((index) => characters[index]);
  const pair = pairs.find((pair) => pair.characters[0] === one && pair.characters[1] === other);
  const ranking = Object.entries(overall)
    .flatMap(([name, rate]) => (rate ? { name, rate, color: cssValue("accent") } : []))
    .sort((a, b) => b.rate.mean - a.rate.mean);

  return (
    <>
      <div className={characters.length > 5 ? "stack" : "columns"}>
        <Card
          title="How often each row beats each column"
          actions={<span className="muted">On both sides</span>}
        >
          <HeatMap
            label="Matchups"
            corner=""
            rows={characters}
            columns={characters}
            rateAt={(i, j) => grid[i]?.[j]}
            picked={picked}
            onPick={setPicked}
          />
        </Card>
        <Card title="Over all its fights">
          <Rates label="Overall win rates" rows={ranking} />
        </Card>
      </div>
      {pair && (
        <>
          <h2 className="subtitle">
            {one} against {other}
            <span className="muted">, with {one} on the scenario's first side</span>
          </h2>
          <BatchView result={renamed(pair, teams)} />
        </>
      )}
    </>
  );
}
