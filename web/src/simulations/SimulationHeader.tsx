import { api, unwrap } from "../api/client";
import { href, navigate } from "../shell/route";
import { DeleteButton } from "../ui/DeleteButton";
import { DownloadButton } from "../ui/DownloadButton";
import { Badge } from "../ui/Notice";
import { SaveScenario } from "./SaveScenario";
import { isRunning, titleOf, type Simulation } from "./simulations";

export function SimulationHeader({ simulation }: { simulation: Simulation }) {
  const { id, seed, study, run, result, live, simulation: original } = simulation;
  const running = isRunning(simulation);
  const params = { path: { id } };

  async function remove() {
    await unwrap(api.DELETE("/v1/simulations/{id}", { params }));
    navigate(href("simulations"));
  }

  return (
    <header className="toolbar page-title">
      <h1 className="ellipsis">{titleOf(simulation)}</h1>
      {live && (
        <Badge tone={running ? "danger" : undefined}>{running ? "Live" : "Played live"}</Badge>
      )}
      <span className="muted grow ellipsis">
        #{id} · seed {seed}
        {original !== undefined && (
          <>
            {" · "}
            <a href={href("simulations", original)}>#{original} played anew</a>
          </>
        )}
        {study !== undefined && (
          <>
            {" · "}
            <a href={href("studies", study)}>run {run} of a study</a>
          </>
        )}
      </span>
      {/* A fight that was played live has this button under its stage. */}
      {result && !live && <SaveScenario id={id} variant="quiet" />}
      {result && (
        <DownloadButton
          label="Events"
          name={`simulation-${id}.jsonl`}
          fetch={() => unwrap(api.GET("/v1/simulations/{id}/events", { params, parseAs: "blob" }))}
        />
      )}
      <DeleteButton what="simulation" onDelete={remove} />
    </header>
  );
}
