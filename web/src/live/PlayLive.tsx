import { useMutation, useQuery } from "@tanstack/react-query";
import { Gamepad2 } from "lucide-react";
import { useState } from "react";

import { api, unwrap, type Schemas } from "../api/client";
import { getAt, listOf, type JsonObject } from "../api/json";
import { useLibrary, useScenarios, type Address } from "../api/library";
import { fetchReferences, leadingTo } from "../api/references";
import {
  alikeAmong,
  botsFor,
  homeOf,
  seating,
  seatsOf,
  seatsOfBot,
  type Seat,
} from "../library/bots";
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
  const bot = subject?.kind === "bots" ? subject.id : undefined;
  return {
    scenario: scenario ?? (bot === undefined ? nearest("scenarios") : homeOf(bot, library ?? {})),
    character: bot === undefined ? nearest("characters") : undefined,
    bot,
    isLoading,
  };
}

/** Starts a live fight, and opens it to play the first of its `players`. */
export function useLiveStart(onStart?: () => void) {
  return useMutation({
    mutationFn: (body: Schemas["SimulationRequest"] & { players: [string] }) =>
      unwrap(api.POST("/v1/simulations", { body: { ...body, live: true } })),
    onSuccess: ({ id }, { players: [play] }) => {
      onStart?.();
      navigate(href("simulations", id, { play }));
    },
  });
}

interface Choices {
  scenario?: string | undefined;
  actor?: string;
  /** By the index of the first of the actors that share a bot. "" leaves them as they are. */
  bots?: Record<number, string>;
}

function PlayLiveDialog({ onClose, pack, ...props }: PlayLiveProps & { onClose: () => void }) {
  const library = useLibrary();
  const offered = useOffer(props, library.data);
  const stored = useScenarios();
  const scenarios = [
    ...new Set([...(stored.data ?? []).map(({ id }) => id), ...Object.keys(pack?.scenarios ?? {})]),
  ];
  const [chosen, setChosen] = useState<Choices>({});
  const scenario = chosen.scenario ?? offered.scenario ?? scenarios[0];
  const path = ["scenarios", scenario ?? ""];
  const definitions = library.data ?? {};
  const actors = seatsOf(getAt(pack as JsonObject, path) ?? getAt(definitions, path), definitions);
  const ofBot = offered.bot === undefined ? [] : seatsOfBot(offered.bot, actors, definitions);
  const suits = ({ team, character }: Seat) =>
    ofBot[0] ? team !== ofBot[0].team : character !== undefined && character === offered.character;
  const actor = chosen.actor ?? (actors.find(suits) ?? actors[0])?.id;
  const rivals = alikeAmong(actors.filter(({ id }) => id !== actor)).flatMap((seats) => {
    const [first] = seats;
    const bots = botsFor(first, definitions).filter((id) => id !== first.bot);
    const wanted = chosen.bots?.[first.place] ?? (ofBot.includes(first) ? offered.bot : undefined);
    return bots.length > 0 || first.bot
      ? { seats, bots, bot: bots.find((id) => id === wanted) ?? "" }
      : [];
  });
  const overrides = Object.fromEntries(
    rivals.flatMap(({ bot, seats }) => (bot ? Object.entries(seating(bot, seats)) : [])),
  );
  const start = useLiveStart(onClose);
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
            onClick={() => start.mutate({ scenario, pack, overrides, players: [actor!] })}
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
          help="By keyboard or gamepad. Policies or bots play the other actors, and anyone with the link can watch."
        >
          <Select
            value={actor}
            options={actors.map(({ id }) => id)}
            onChange={(id) => setChosen({ ...chosen, scenario, actor: id })}
          />
        </Field>
        {rivals.map(({ seats: [first, ...alike], bots, bot }) => (
          <Field
            key={first.place}
            label={`Who plays ${first.id}${alike.length > 0 ? ` and ${alike.length} more` : ""}`}
          >
            <Select
              value={bot}
              options={["", ...bots]}
              textOf={(id) => (id || first.bot ? `The bot ${id || first.bot}` : "Its policy")}
              onChange={(id) =>
                setChosen({ ...chosen, bots: { ...chosen.bots, [first.place]: id } })
              }
            />
          </Field>
        ))}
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
