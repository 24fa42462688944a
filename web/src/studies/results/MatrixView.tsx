import { Card } from "../../ui/Panel";
import { cssValue } from "../../ui/theme";
import type { Batch, Matrix } from "../types";
import { Rates } from "./bars";
import { BatchView } from "./BatchView";
import { endingNotes } from "./endings";
import { HeatMap } from "./HeatMap";
import { usePickedCell } from "./picked";

type Pair = Matrix["pairs"][number];

/** A pair's result under its characters' names, where its teams have others, such as "blue". */
function renamed({ characters, result }: Pair, teams: string[]): Batch | null {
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
  const { length } = characters;
  const [[row = 0, column = 1], setPicked] = usePickedCell([length, length], [0, 1]);
  const [one, other] = [characters[row], characters[column]];
  const byNames = new Map(pairs.map((pair) => [JSON.stringify(pair.characters), pair]));
  const pairOf = (i: number, j: number) =>
    byNames.get(JSON.stringify([characters[i], characters[j]]));
  const onBothSides = (i: number, j: number) => [pairOf(i, j)?.result, pairOf(j, i)?.result];
  const pair = pairOf(row, column);
  const ranking = characters
    .flatMap((name, i) => {
      const rate = overall[name];
      const notes = endingNotes(characters.flatMap((_, j) => onBothSides(i, j)));
      return rate ? { name, rate, notes, color: cssValue("accent") } : [];
    })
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
            batchesAt={onBothSides}
            picked={[row, column]}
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
          <BatchView result={renamed(pair, pair.teams ?? teams)} />
        </>
      )}
    </>
  );
}
