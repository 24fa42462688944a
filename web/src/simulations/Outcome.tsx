import { Trophy } from "lucide-react";
import { Facts } from "../details/Facts";
import { sideColor } from "../playback/colors";
import { shortName } from "../playback/names";
import { playersInWords } from "../playback/players";
import type { Recording } from "../playback/Recording";
import type { Result } from "../playback/types";
import { brief, count, seconds } from "../ui/format";
import { Notice } from "../ui/Notice";
import { useObserved } from "../ui/observable";
import { Empty } from "../ui/states";
import { Table } from "../ui/Table";
import { outcomeOf } from "./simulations";

/** A live fight that is stopped early is reported as a time-out. */
function endingOf({ reason, ticks }: Result, duration: number): string {
  return reason === "elimination"
    ? "elimination"
    : ticks < duration
      ? "being stopped"
      : "the clock";
}

const PROGRESS = {
  running: "The fight is under way",
  paused: "The fight is paused",
  cut: "The rest of the fight has not arrived",
};
export type Progress = keyof typeof PROGRESS;

export function Outcome({
  recording,
  progress = "running",
}: {
  recording: Recording;
  progress?: Progress;
}) {
  const result = useObserved(recording, (r) => r.result);
  if (!result)
    return (
      <Empty title={PROGRESS[progress]}>
        <p>Click anything in the timeline or the log for its details.</p>
      </Empty>
    );

  const actors = recording.lanes.all.flatMap((lane) => {
    const end = result.actors[lane.id];
    return end ? { lane, ...end } : [];
  });
  return (
    <div className="outcome">
      <div className="stack padded">
        <h3 className="row">
          {result.winner !== null && <Trophy aria-hidden />}
          {outcomeOf(result)}
        </h3>
        <Facts
          facts={[
            [
              "Lasted",
              `${seconds(result.ticks, recording.setting.tick_rate)}, ${count(result.ticks, "tick")}`,
            ],
            ["Ended by", endingOf(result, recording.setting.duration)],
            ["Who played", result.players?.length ? playersInWords(result.players) : null],
            ["Hash", <code>{result.hash}</code>],
          ]}
        />
        {recording.length > result.ticks && (
          <Notice tone="warning">
            The service was cut off, and kept only the first {count(result.ticks, "tick")} of the{" "}
            {recording.length} that this page saw.
          </Notice>
        )}
      </div>
      <Table
        label="Actors at the end"
        rows={actors}
        columns={[
          {
            title: "Actor",
            value: ({ lane }) => lane.id,
            cell: ({ lane }) => (
              <span className="row tight">
                <i
                  className="swatch"
                  style={{ background: sideColor(recording.setting, lane.team) }}
                />
                <bdi title={lane.id}>{shortName(recording.setting, lane.id)}</bdi>
              </span>
            ),
          },
          { title: "hp", numeric: true, value: (a) => a.hp, cell: (a) => brief(a.hp) },
          {
            title: "Dealt",
            numeric: true,
            value: (a) => a.damage_dealt,
            cell: (a) => brief(a.damage_dealt),
          },
          {
            title: "Taken",
            numeric: true,
            value: (a) => a.damage_taken,
            cell: (a) => brief(a.damage_taken),
          },
        ]}
      />
    </div>
  );
}
