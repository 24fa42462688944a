import { useMutation } from "@tanstack/react-query";
import { RotateCcw, Save } from "lucide-react";
import { useState } from "react";

import { api, unwrap, unwrapExactly } from "../api/client";
import { NameDialog } from "../library/NameDialog";
import { href, navigate } from "../shell/route";
import { Button } from "../ui/Button";
import { toast, toastError } from "../ui/toasts";

/** What can be done with the inputs of a live fight that has ended. */
export function Recorded({ id, hash }: { id: string; hash: string }) {
  const [naming, setNaming] = useState(false);
  const params = { path: { id } };
  const replay = useMutation({
    mutationFn: async () => {
      const pack = await unwrapExactly(
        api.GET("/v1/simulations/{id}/pack", { params, parseAs: "text" }),
      );
      const [scenario] = Object.keys(pack.scenarios ?? {});
      return unwrap(api.POST("/v1/simulations", { body: { pack, scenario } }));
    },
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

  async function save(scenario: string) {
    const { warnings } = await unwrap(
      api.POST("/v1/simulations/{id}/scenario", { params, body: { id: scenario } }),
    );
    toast(
      <>
        Saved as the scenario <a href={href("scenarios", scenario)}>{scenario}</a>.{" "}
        {warnings.map(({ detail }) => detail).join(" ")}
      </>,
      warnings.length > 0 ? "warning" : "good",
    );
  }

  return (
    <>
      <span className="grow muted ellipsis">
        <span className="live-label">Its inputs are recorded.</span>
      </span>
      <Button icon={RotateCcw} disabled={replay.isPending} onClick={() => replay.mutate()}>
        Replay
      </Button>
      <Button icon={Save} onClick={() => setNaming(true)}>
        Save as scenario
      </Button>
      {naming && (
        <NameDialog
          title="Save as a scenario"
          action="Save"
          initial="recorded_fight"
          onSubmit={save}
          onClose={() => setNaming(false)}
        />
      )}
    </>
  );
}
