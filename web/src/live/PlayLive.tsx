import { useMutation, useQuery } from "@tanstack/react-query";
import { Gamepad2 } from "lucide-react";
import { useState } from "react";

import { api, unwrap, type Schemas } from "../api/client";
import { getAt, listOf, objectOf, type JsonObject } from "../api/json";
import { useLibrary, useScenarios, type Address } from "../api/library";
import { fetchReferences, leadingTo } from "../api/references";
import { href, navigate } from "../shell/route";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { ErrorNotice, Notice } from "../ui/Notice";
import { Select } from "../ui/Select";

interface PlayLiveProps {
  /** The scenario that the dialog starts with. */
  scenario?: string | undefined;
  /** What is to be tried. The dialog offers the nearest scenario and character that lead to it. */
  subject?: Address;
  /** Unsaved definitions, to play with. */
  pack?: Schemas["Pack"] | undefined;
}

/** A scenario with few scripted inputs suits a player best. */
function useOffer({ scenario, subject }: PlayLiveProps, library: JsonObject | undefined) {
  const { data: references = [], isLoading } = useQuery({
    queryKey: ["library", "references"],
    queryFn: () => fetchReferences({}),
    enabled: subject !== undefined,
  });
  const scripted = ({ kind, id }: Address) => listOf(getAt(library, [kind, id, "inputs"])).length;
  const openFirst = (users: Address[]) => users.sort((a, b) => scripted(a) - scripted(b));
  const reached = subject ? leadingTo(references, subject, openFirst) : [];
  const nearest = (kind: string) => reached.find((each) => each.kind === kind)?.id;
  return {
    scenario: scenario ?? nearest("scenarios"),
    character: nearest("characters"),
    isLoading,
  };
}

function PlayLiveDialog({ onClose, pack, ...props }: PlayLiveProps & { onClose: () => void }) {
  const library = useLibrary();
  const offered = useOffer(props, library.data);
  const stored = useScenarios();
  const scenarios = [
    ...new Set([...(stored.data ?? []).map(({ id }) => id), ...Object.keys(pack?.scenarios ?? {})]),
  ];
  const [chosen, setChosen] = useState<{ scenario?: string; actor?: string }>({});
  const scenario = chosen.scenario ?? offered.scenario ?? scenarios[0];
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
            disabled={actor === undefined || offered.isLoading || start.isPending}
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
