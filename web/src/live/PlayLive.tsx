import { useMutation } from "@tanstack/react-query";
import { Gamepad2 } from "lucide-react";
import { useState } from "react";

import { api, unwrap, type Schemas } from "../api/client";
import { getAt, listOf, objectOf, type JsonObject } from "../api/json";
import { useLibrary, useScenarios } from "../api/library";
import { href, navigate } from "../shell/route";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { ErrorNotice, Notice } from "../ui/Notice";
import { Select } from "../ui/Select";

interface PlayLiveProps {
  /** What the dialog starts with: a scenario, and the character whose actor is played. */
  offer: () => { scenario?: string | undefined; character?: string | undefined };
  /** Unsaved definitions, to play with. */
  pack?: Schemas["Pack"] | undefined;
}

function PlayLiveDialog({ onClose, pack, offer }: PlayLiveProps & { onClose: () => void }) {
  const [offered] = useState(offer);
  const stored = useScenarios();
  const scenarios = [
    ...new Set([...(stored.data ?? []).map(({ id }) => id), ...Object.keys(pack?.scenarios ?? {})]),
  ];
  const [chosen, setChosen] = useState<{ scenario?: string; actor?: string }>({
    scenario: offered.scenario,
  });
  const scenario = chosen.scenario ?? scenarios[0];
  const library = useLibrary();
  const path = ["scenarios", scenario ?? ""];
  // An unsaved scenario may hold anything.
  const actors = listOf(
    getAt(getAt(pack as JsonObject, path) ?? getAt(library.data, path), ["actors"]),
  )
    .map(objectOf)
    .flatMap(({ id, character }) => (typeof id === "string" ? [{ id, character }] : []));
  const actor =
    chosen.actor ??
    (actors.find(({ character }) => character === offered.character) ?? actors[0])?.id;
  const start = useMutation({
    mutationFn: () =>
      unwrap(
        api.POST("/v1/simulations", { body: { scenario, pack, live: true, players: [actor!] } }),
      ),
    onSuccess: ({ id }) => {
      onClose();
      navigate(href("simulations", id, { play: actor! }));
    },
  });
  const error = start.error ?? library.error ?? stored.error;

  return (
    <Dialog
      title="Play live"
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant="primary"
            disabled={actor === undefined || start.isPending}
            onClick={() => start.mutate()}
          >
            Start the fight
          </Button>
        </>
      }
    >
      <div className="stack">
        {stored.isSuccess && scenarios.length === 0 && (
          <Notice>
            A fight needs a scenario. <a href={href("scenarios")}>Create one in the library.</a>
          </Notice>
        )}
        <Field label="Scenario">
          <Select
            value={scenario}
            options={scenarios}
            onChange={(id) => setChosen({ scenario: id })}
          />
        </Field>
        <Field
          label="You play"
          help="By keyboard or gamepad. The other actors follow their policies, and anyone with the link can watch."
        >
          <Select
            value={actor}
            options={actors.map(({ id }) => id)}
            onChange={(id) => setChosen({ scenario, actor: id })}
          />
        </Field>
        {error && <ErrorNotice error={error} />}
      </div>
    </Dialog>
  );
}

export function PlayLive(props: PlayLiveProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={Gamepad2} onClick={() => setOpen(true)}>
        Play live
      </Button>
      {open && <PlayLiveDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
