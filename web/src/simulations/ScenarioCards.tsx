import { Play, Swords } from "lucide-react";
import { useState } from "react";
import { href, useTitle } from "../shell/route";
import { Button } from "../ui/Button";
import { Filter, matches } from "../ui/Filter";
import { Empty, Loaded } from "../ui/states";
import { useGames, type Game, type Scenario } from "./games";
import { RunFailure } from "./RunFailure";
import { useRun } from "./simulations";

const MOST_CARDS = 60;

const scenariosOf = (games: Game[]) => games.flatMap(({ scenarios }) => scenarios);

function keep(games: Game[], wanted: (scenario: Scenario, game: Game) => boolean) {
  return games
    .map((game) => ({ ...game, scenarios: game.scenarios.filter((each) => wanted(each, game)) }))
    .filter(({ scenarios }) => scenarios.length > 0);
}

function Games({ games }: { games: Game[] }) {
  const run = useRun();
  const [search, setSearch] = useState("");
  const found = keep(games, (each, { title }) => matches(search, each.id, each.description, title));
  const all = scenariosOf(found);
  const shown = new Set(all.slice(0, MOST_CARDS));

  return (
    <div className="page">
      <header className="row">
        <div className="grow">
          <h1>Run a scenario</h1>
          <p className="muted">
            Watch a fight arrive tick by tick, then click anything in it to see why it happened.
          </p>
        </div>
        <Filter value={search} onChange={setSearch} />
      </header>
      {keep(found, (scenario) => shown.has(scenario)).map(({ title, scenarios }) => (
        <section key={title} className="scenario-cards" aria-label={title}>
          {games.length > 1 && <h2 className="muted ellipsis">{title}</h2>}
          {scenarios.map(({ id, description }) => (
            <article key={id} className="card" aria-label={id}>
              <h3 className="ellipsis">
                <a href={href("scenarios", id)} title={`Edit ${id}`}>
                  {id}
                </a>
              </h3>
              <Button
                icon={Play}
                variant={id === all[0]!.id ? "primary" : undefined}
                aria-label={`Run ${id}`}
                once
                disabled={run.isPending}
                onClick={() => run.start({ scenario: id })}
              >
                Run
              </Button>
              <p className="muted">{description}</p>
            </article>
          ))}
        </section>
      ))}
      {all.length === 0 && (
        <p className="muted">No scenario has that in its name or description.</p>
      )}
      {all.length > MOST_CARDS && (
        <p className="muted">Search to find the other {all.length - MOST_CARDS}.</p>
      )}
      <RunFailure run={run} />
    </div>
  );
}

export function ScenarioCards() {
  useTitle("Simulations");
  return (
    <Loaded query={useGames()}>
      {(games) =>
        games.length > 0 ? (
          <Games games={games} />
        ) : (
          <Empty icon={Swords} title="The library has no scenario">
            <p>
              Drop a pack on this page, or make one in the <a href={href("scenarios")}>library</a>.
            </p>
          </Empty>
        )
      }
    </Loaded>
  );
}
