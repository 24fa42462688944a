import { Play } from "lucide-react";
import type { ReactNode } from "react";
import type { Schemas } from "../../api/client";
import { RunFailure } from "../../simulations/RunFailure";
import { useRun } from "../../simulations/simulations";
import { Button } from "../../ui/Button";

interface WatchProps {
  request: Schemas["SimulationRequest"];
  /** The replay opens paused on this tick. */
  tick?: number;
  label: string;
  children?: ReactNode;
}

/** Replays something that a study found. */
export function Watch({ request, tick, label, children = "Watch" }: WatchProps) {
  const run = useRun(tick);
  return (
    <>
      <Button
        className="small"
        icon={Play}
        aria-label={label}
        once
        disabled={run.isPending}
        onClick={() => run.start(request)}
      >
        {children}
      </Button>
      <RunFailure run={run} />
    </>
  );
}
