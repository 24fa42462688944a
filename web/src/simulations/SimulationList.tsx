import { Radio } from "lucide-react";
import { useFeed } from "../api/feed";
import { currentRoute, href, navigate } from "../shell/route";
import { IconButton } from "../ui/Button";
import { seconds } from "../ui/format";
import { HistoryList } from "../ui/HistoryList";
import { Badge } from "../ui/Notice";
import { useValue, Value } from "../ui/observable";
import { recall, remember } from "../ui/storage";
import {
  isRunning,
  justStarted,
  outcomeOf,
  titleOf,
  useSimulations,
  type Simulation,
} from "./simulations";

const FOLLOWING = "following";
const following = new Value(recall(FOLLOWING, "tab") !== null);
following.subscribe(() => remember(FOLLOWING, following.current ? "true" : null, "tab"));

function describe(simulation: Simulation) {
  const { id, seed, result, tick_rate } = simulation;
  const detail = result ? (
    <>
      <span className="grow ellipsis" title={outcomeOf(result)}>
        {outcomeOf(result)}
      </span>
      <span className="numeric">{seconds(result.ticks, tick_rate)}</span>
    </>
  ) : isRunning(simulation) ? (
    <Badge tone="danger">Live</Badge>
  ) : (
    "No result"
  );
  const note = `#${id} · seed ${seed}`;
  return { link: href("simulations", id), title: titleOf(simulation), detail, note };
}

export function SimulationList({ current }: { current: string | undefined }) {
  const opensNew = useValue(following);
  useFeed((message) => {
    if (!opensNew || message.type !== "simulation") return;
    const { id, live, result } = message.simulation;
    // The feed also announces the end of a live fight, and fights that this page has opened.
    if ((live && result) || id === currentRoute().id) return;
    justStarted.add(id);
    navigate(href("simulations", id));
  });

  return (
    <>
      <header className="sidebar-title row">
        <h2 className="grow">Recent</h2>
        <IconButton
          icon={Radio}
          label="Open new simulations as they appear"
          aria-pressed={opensNew}
          onClick={() => following.set(!opensNew)}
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
