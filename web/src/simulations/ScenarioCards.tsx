import { Play, Swords } from "lucide-react";
import { useState } from "react";
import { useScenarios } from "../api/library";
import { href, useTitle } from "../shell/route";
import { Button } from "../ui/Button";
import { Filter, matches } from "../ui/Filter";
import { Empty, Loaded } from "../ui/states";
import { RunFailure } from "./RunFailure";
import { useRun } from "./simulations";

const MOST_CARDS = 60;

export function ScenarioCards() {
  useTitle("Simulations");
  const run = useRun();
  const [search, setSearch] = useState("");

  return (
    <Loaded query={useScenarios()}>
      {(scenarios) => {
        if (scenarios.length === 0)
          return (
            <Empty icon={Swords} title="The library has no scenario">
              <p>
                Drop a pack on this page, or make one in the <a href={href("scenarios")}>library</a>
                .
              </p>
            </Empty>
          );
        const found = scenarios.filter(({ id, description }) => matches(search, id, description));
        return (
          <div className="page">
            <header className="row">
              <div className="grow">
                <h1>Run a scenario</h1>
                <p className="muted">
                  Watch a fight arrive tick by tick, then click anything in it to see why it
                  happened.
                </p>
              </div>
              <Filter value={search} onChange={setSearch} />
            </header>
            <div className="scenario-cards">
              {found.slice(0, MOST_CARDS).map(({ id, description }, index) => (
                <article key={id} className="card" aria-label={id}>
                  <h2 className="ellipsis">
                    <a href={href("scenarios", id)} title="Edit this scenario">
                      {id}
                    </a>
                  </h2>
                  <Button
                    icon={Play}
                    variant={index === 0 ? "primary" : undefined}
                    aria-label={`Run ${id}`}
                    disabled={run.isPending}
                    onClick={() => run.start({ scenario: id })}
                  >
                    Run
                  </Button>
                  <p className="muted">{description}</p>
                </article>
              ))}
            </div>
            {found.length === 0 && (
              <p className="muted">No scenario has that in its name or description.</p>
            )}
            {found.length > MOST_CARDS && (
              <p className="muted">Search to find the other {found.length - MOST_CARDS}.</p>
            )}
            <RunFailure run={run} />
          </div>
        );
      }}
    </Loaded>
  );
}
