import { useMutation } from "@tanstack/react-query";
import { Bot, Save } from "lucide-react";
import type { ReactNode } from "react";
import { getAt, isObject, sameJson, textOf } from "../../../api/json";
import { applyChanges, useLibrary } from "../../../api/library";
import { href } from "../../../shell/route";
import { Button } from "../../../ui/Button";
import { count, figure } from "../../../ui/format";
import { Badge, ErrorNotice } from "../../../ui/Notice";
import { Card } from "../../../ui/Panel";
import { Table, type Column } from "../../../ui/Table";
import type { Learned, Learner } from "../../types";
import { useShown } from "../context";
import { FightBot } from "./FightBot";
import { botChanges, scenarioChange, unsavedBots, withBots } from "./saving";

const MOST_NAMED = 3;

interface LearnerTableProps {
  learners: Learner[];
  name?: (bot: string) => ReactNode;
  more?: Column<Learner>[];
}

function LearnerTable({ learners, name = (bot) => bot, more = [] }: LearnerTableProps) {
  const { tickRate } = useShown();
  const columns: Column<Learner>[] = [
    {
      title: "Bot",
      cell: ({ bot, continues }) => (
        <>
          <bdi>{name(bot)}</bdi>{" "}
          {continues && <small className="muted">goes on from {continues}</small>}
        </>
      ),
    },
    {
      title: "Plays",
      cell: ({ actors }) =>
        actors.length > MOST_NAMED ? count(actors.length, "actor") : actors.join(", "),
    },
    {
      title: "Timing",
      cell: ({ level, reaction_time }) =>
        `${level ?? "exact"}, reacts after ${figure((1000 * reaction_time) / tickRate, 0)} ms`,
    },
    { title: "May also", cell: ({ controls }) => controls.join(", ") || "–" },
  ];
  return <Table label="Bots" rows={learners} columns={[...columns, ...more]} />;
}

export function Learners({ learners }: { learners: Learner[] }) {
  return (
    <Card title="Who learns">
      <LearnerTable learners={learners} />
    </Card>
  );
}

/** The finished bots: to keep, to put in the scenario, or to fight. */
export function Bots({ result }: { result: Learned }) {
  const { request, scenario } = useShown().study;
  const library = useLibrary().data;
  const write = useMutation({
    mutationFn: async (seatIn?: string) => {
      const seated = seatIn === undefined ? [] : [await scenarioChange(seatIn, result, request)];
      const changes = [...(await botChanges(result)), ...seated];
      if (changes.length > 0) await applyChanges(changes);
    },
  });
  const { unsaved, replaced } = unsavedBots(result, library ?? {});
  const stored = scenario ? getAt(library, ["scenarios", scenario]) : undefined;
  const seatable = scenario && isObject(stored);
  const seated =
    seatable && unsaved.length === 0 && sameJson(withBots(stored, result, request), stored);
  const level = textOf(request.player_level);
  const busy = !library || write.isPending;

  const actions = (
    <>
      {seated ? (
        <Badge tone="good">They play in {scenario}</Badge>
      ) : (
        seatable && (
          <Button
            icon={Bot}
            title={`Saves the bots, and sets the bot of each of their actors${level ? `, with the level ${level} in place of its timing` : ""}.`}
            once
            disabled={busy}
            onClick={() => write.mutate(scenario)}
          >
            Let them play in {scenario}
          </Button>
        )
      )}
      {unsaved.length === 0 ? (
        <Badge tone="good">Saved in the library</Badge>
      ) : (
        <Button
          variant="primary"
          icon={Save}
          title={`Saves ${unsaved.join(", ")}`}
          once
          disabled={busy}
          onClick={() => write.mutate(undefined)}
        >
          Save to the library
        </Button>
      )}
    </>
  );
  return (
    <Card title="The bots" className="learned-bots" actions={actions}>
      {write.error && <ErrorNotice error={write.error} />}
      <LearnerTable
        learners={result.learners}
        name={(bot) => (unsaved.includes(bot) ? bot : <a href={href("bots", bot)}>{bot}</a>)}
        more={[
          {
            title: "",
            numeric: true,
            cell: (learner) => <FightBot result={result} learner={learner} />,
          },
        ]}
      />
      {replaced.length > 0 && (
        <p className="padded muted">
          Saving replaces the library's {replaced.join(", ")}. A bot's history keeps its earlier
          revisions.
        </p>
      )}
    </Card>
  );
}
