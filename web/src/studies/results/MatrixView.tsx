import { useState } from "react";
import { Card } from "../../ui/Panel";
import { token } from "../../ui/theme";
import type { Matrix } from "../types";
import { Rates } from "./bars";
import { BatchView } from "./BatchView";
import { HeatMap } from "./HeatMap";

export function MatrixView({
  result: { characters, teams, pairs, grid, overall },
}: {
  result: Matrix;
}) {
  const [picked, setPicked] = useState<[number, number]>([0, 1]);
  const [one, other] = picked.map((index) => characters[index]);
  const pair = pairs.find((pair) => pair.characters[0] === one && pair.characters[1] === other);
  const ranking = Object.entries(overall)
    .flatMap(([name, rate]) => (rate ? { name, rate, color: token("accent") } : []))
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
            {one} <span className="muted">as team {teams[0]}, against</span> {other}{" "}
            <span className="muted">as team {teams[1]}</span>
          </h2>
          <BatchView result={pair.result} />
        </>
      )}
    </>
  );
}
