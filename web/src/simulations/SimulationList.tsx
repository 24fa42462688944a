import { Radio } from "lucide-react";
import { useState } from "react";
import { useFeed } from "../api/feed";
import { href, navigate } from "../shell/route";
import { IconButton } from "../ui/Button";
import { seconds } from "../ui/format";
import { HistoryList } from "../ui/HistoryList";
import { Badge } from "../ui/Notice";
import { justStarted, outcomeOf, titleOf, useSimulations, type Simulation } from "./simulations";

function describe(simulation: Simulation) {
  const { id, result, tick_rate } = simulation;
  const detail = result ? (
    <>
      <span className="grow ellipsis">{outcomeOf(result)}</span>
      <span className="numeric">{seconds(result.ticks, tick_rate)}</span>
    </>
  ) : (
    <Badge tone="danger">Live</Badge>
  );
  return { link: href("simulations", id), title: titleOf(simulation), detail };
}

export function SimulationList({ current }: { current: string | undefined }) {
  const [opensNew, setOpensNew] = useState(false);
  useFeed((message) => {
    if (!opensNew || message.type !== "simulation") return;
    justStarted.add(message.simulation.id);
    navigate(href("simulations", message.simulation.id));
  });

  return (
    <>
      <header className="sidebar-title row">
        <h2 className="grow">Recent</h2>
        <IconButton
          icon={Radio}
          label="Open new simulations as they appear"
          aria-pressed={opensNew}
          onClick={() => setOpensNew(!opensNew)}
        />
      </header>
      <HistoryList
        label="Recent simulations"
        query={useSimulations()}
        current={current}
        empty="Nothing has run yet. Simulations that your tools start appear here too."
        describe={describe}
      />
    </>
  );
}
