import { CircleAlert } from "lucide-react";
import { useEffect } from "react";
import { UsedPack } from "../details/CastCause";
import { useTitle } from "../shell/route";
import { Boundary } from "../ui/Boundary";
import { Empty, Loaded } from "../ui/states";
import { SimulationHeader } from "./SimulationHeader";
import {
  chosenScenario,
  titleOf,
  useRulesVersion,
  useSimulation,
  useUsedPack,
  type Simulation,
} from "./simulations";
import { StoredFight } from "./StoredFight";
import { StreamedFight } from "./StreamedFight";

function Fight({ simulation }: { simulation: Simulation }) {
  const rules = useRulesVersion();
  if (simulation.error !== undefined)
    return (
      <Empty icon={CircleAlert} title="This fight has no result">
        {simulation.error}
      </Empty>
    );
  return (
    <Loaded query={rules}>
      {(today) =>
        simulation.rules_version === today ? (
          <StreamedFight simulation={simulation} />
        ) : (
          <StoredFight simulation={simulation} />
        )
      }
    </Loaded>
  );
}

function Opened({ simulation }: { simulation: Simulation }) {
  useTitle(titleOf(simulation));
  const { scenario } = simulation;
  useEffect(() => {
    if (scenario !== null) chosenScenario.set(scenario);
  }, [scenario]);

  return (
    <UsedPack value={useUsedPack(simulation).data}>
      <div className="fill">
        <SimulationHeader simulation={simulation} />
        <Boundary>
          <Fight simulation={simulation} />
        </Boundary>
      </div>
    </UsedPack>
  );
}

export function SimulationView({ id }: { id: string }) {
  return (
    <Loaded query={useSimulation(id)}>
      {/* In another data folder, the same id is another fight. */}
      {(simulation) => <Opened key={simulation.created_at} simulation={simulation} />}
    </Loaded>
  );
}
