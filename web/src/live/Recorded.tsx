import { useMutation } from "@tanstack/react-query";
import { RotateCcw } from "lucide-react";

import { api, unwrap } from "../api/client";
import { href, navigate } from "../shell/route";
import { SaveScenario } from "../simulations/SaveScenario";
import { Button } from "../ui/Button";
import { toast, toastError } from "../ui/toasts";

/** The actions for a live fight that has ended: replay its inputs, or save them. */
export function Recorded({ id, hash }: { id: string; hash: string }) {
  const replay = useMutation({
    mutationFn: () => unwrap(api.POST("/v1/simulations", { body: { simulation: id } })),
    onSuccess: (again) => {
      if (again.result?.hash === hash) toast(`The replay has the same hash, ${hash}.`);
      else
        toast(
          `The replay went differently: its hash is ${again.result?.hash}, not ${hash}.`,
          "warning",
        );
      navigate(href("simulations", again.id));
    },
    onError: toastError,
  });

  return (
    <>
      <span className="grow muted ellipsis">
        <span className="live-label">Its inputs are recorded.</span>
      </span>
      <Button icon={RotateCcw} disabled={replay.isPending} onClick={() => replay.mutate()}>
        Replay
      </Button>
      <SaveScenario id={id} />
    </>
  );
}
