import { useQuery } from "@tanstack/react-query";
import { History, Play } from "lucide-react";
import { useEffect, useMemo } from "react";
import { api, unwrap } from "../api/client";
import { listOf, textOf, type JsonObject } from "../api/json";
import { actorsOf, definitionOf } from "../details/usedPack";
import { readEvent } from "../playback/events";
import { Playhead } from "../playback/Playhead";
import { Recording } from "../playback/Recording";
import type { FightEvent, Result, Setting } from "../playback/types";
import { Button } from "../ui/Button";
import { Empty, Loaded, Loading } from "../ui/states";
import { RunFailure } from "./RunFailure";
import { useRulesVersion, useRun, useUsedPack, type Simulation } from "./simulations";
import { Workspace } from "./Workspace";

async function fetchEvents(id: string): Promise<FightEvent[]> {
  const lines = await unwrap(
    api.GET("/v1/simulations/{id}/events", { params: { path: { id } }, parseAs: "text" }),
  );
  const events: FightEvent[] = [];
  // A fight in which nothing happened has an empty body, which comes as no text at all.
  for (const line of (lines ?? "").split("\n").filter(Boolean))
    events.push(readEvent(JSON.parse(line), events.at(-1)?.tick ?? 0));
  return events;
}

/** The part of a setting that the lanes need. The stored pack may no longer compile. */
function settingOf(pack: JsonObject, tick_rate: number, result: Result): Setting {
  const placed = actorsOf(pack).map((actor) => ({
    id: textOf(actor.id) ?? "",
    team: textOf(actor.team),
    character: definitionOf(pack, "characters", actor.character),
  }));
  return {
    tick_rate,
    duration: result.ticks,
    arena: { ground: true, solids: [], water: [] },
    actors: placed.map(({ id, team, character }) => {
      const object = character.object !== undefined;
      return { id, character: id, object, team: team ?? (object ? null : id) };
    }),
    characters: Object.fromEntries(
      placed.map(({ id, character }) => {
        const skills = listOf(character.skills).map((skill) => ({
          id: textOf(skill) ?? "",
          buttons: [],
        }));
        return [id, { radius: 0, height: 0, hurtboxes: [], skills }];
      }),
    ),
  };
}

function StageNotice({ simulation }: { simulation: Simulation }) {
  const run = useRun();
  const [stored, today] = [simulation.rules_version, useRulesVersion().data];
  const title =
    stored === today || today === undefined
      ? "This fight no longer plays as it was stored"
      : `This fight is from ${stored < today ? "an earlier" : "a later"} release`;
  return (
    <section className="fill scroll" aria-label="Stage">
      <Empty icon={History} title={title}>
        <p>
          The timeline, the log and the result show what was stored then. The stage cannot, because
          it needs the fight played again, and under this release's rules that may go differently.
        </p>
        <Button
          variant="primary"
          icon={Play}
          once
          disabled={run.isPending}
          onClick={() => run.start({ simulation: simulation.id })}
        >
          Play it anew
        </Button>
        <p className="faint">That makes a new simulation, and this one stays.</p>
        <RunFailure run={run} />
      </Empty>
    </section>
  );
}

interface StoredWorkspaceProps {
  simulation: Simulation;
  result: Result;
  events: FightEvent[];
  pack: JsonObject;
}

function StoredWorkspace({ simulation, result, events, pack }: StoredWorkspaceProps) {
  const rate = simulation.tick_rate;
  const playhead = useMemo(
    () => new Playhead(Recording.of(settingOf(pack, rate, result), result, events)),
    [pack, rate, result, events],
  );
  useEffect(() => () => playhead.pause(), [playhead]);
  return (
    <Workspace
      simulation={simulation}
      playhead={playhead}
      stage={<StageNotice simulation={simulation} />}
    />
  );
}

/** A fight that today's rules would not repeat, drawn from its stored events and result. */
export function StoredFight({ simulation }: { simulation: Simulation }) {
  const { id, created_at, result } = simulation;
  const pack = useUsedPack(simulation);
  const events = useQuery({
    queryKey: ["stored events", id, created_at],
    queryFn: () => fetchEvents(id),
    enabled: result !== null,
    staleTime: Infinity,
    gcTime: 0,
  });
  if (!result) return <Loading />;
  return (
    <Loaded query={pack}>
      {(pack) => (
        <Loaded query={events}>
          {(events) => (
            <StoredWorkspace simulation={simulation} result={result} events={events} pack={pack} />
          )}
        </Loaded>
      )}
    </Loaded>
  );
}
