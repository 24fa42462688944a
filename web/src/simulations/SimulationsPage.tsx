import type { MouseEvent } from "react";
import type { Route } from "../shell/route";
import { RunForm } from "./RunForm";
import { ScenarioCards } from "./ScenarioCards";
import { SimulationList } from "./SimulationList";
import { SimulationView } from "./SimulationView";
import "./simulations.css";

/** A button that kept the focus after a click would take the next Space, which is meant to pause. */
function releaseButton({ detail, target }: MouseEvent) {
  const button = (target as Element).closest<HTMLElement>("button, summary");
  if (detail > 0 && !button?.closest("dialog")) button?.blur();
}

export default function SimulationsPage({ route: { id } }: { route: Route }) {
  return (
    <div
      className={`with-sidebar ${id === undefined ? "" : "has-item"}`}
      onClickCapture={releaseButton}
    >
      <aside className="panel">
        <RunForm />
        <SimulationList current={id} />
      </aside>
      {id === undefined ? <ScenarioCards /> : <SimulationView key={id} id={id} />}
    </div>
  );
}
