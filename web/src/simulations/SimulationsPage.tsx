import type { Route } from "../shell/route";
import { RunForm } from "./RunForm";
import { ScenarioCards } from "./ScenarioCards";
import { SimulationList } from "./SimulationList";
import { SimulationView } from "./SimulationView";
import "./simulations.css";

export default function SimulationsPage({ route: { id } }: { route: Route }) {
  return (
    <div className={`with-sidebar ${id === undefined ? "" : "has-item"}`}>
      <aside className="panel">
        <RunForm />
        <SimulationList current={id} />
      </aside>
      {id === undefined ? <ScenarioCards /> : <SimulationView key={id} id={id} />}
    </div>
  );
}
