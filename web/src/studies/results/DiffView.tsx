import { Equal } from "lucide-react";
import { Sentence } from "../../details/EventDetails";
import type { FightEvent } from "../../playback/types";
import { capital, figure, signed, words } from "../../ui/format";
import { Notice } from "../../ui/Notice";
import { Card } from "../../ui/Panel";
import { Empty } from "../../ui/states";
import { Table } from "../../ui/Table";
import { isOver } from "../studies";
import type { Diff, ScenarioDiff } from "../types";
import { pointerName, valueText } from "../values";
import { Changes, Moved } from "./Changes";
import { Pair } from "./CompareView";
import { Shown, useShown } from "./context";
import { warningsOf, OwnWarnings } from "./Warnings";
import { Watch } from "./Watch";

const ADVANTAGES = ["on_hit", "on_block"];

/** Says that nothing moved only once every skill has been measured. */
function FrameDataNote({ diff }: { diff: Diff }) {
  const { study } = useShown();
  if (diff.frame_data_complete ?? study.state === "done")
    return (
      diff.frame_data.length === 0 && <p className="padded faint">No skill's figures moved.</p>
    );
  return (
    <p className="padded faint">
      {isOver(study) ? "The study stopped before every skill was measured." : "Measuring skills…"}
    </p>
  );
}

function FrameData({ frame_data }: Pick<Diff, "frame_data">) {
  if (frame_data.length === 0) return null;
  return (
    <Table
      label="Frame data"
      rows={frame_data}
      columns={[
        { title: "Skill", value: (row) => row.skill },
        {
          title: "Measured",
          cell: ({ changes }) =>
            Object.entries(changes).map(([name, change]) => (
              <div key={name}>
                <span className="muted">{words(name)}</span>{" "}
                <Moved
                  change={change}
                  show={(n) => (ADVANTAGES.includes(name) ? signed(n!) : figure(n!))}
                />
              </div>
            )),
        },
      ]}
    />
  );
}

/** The fields in which two events of one type differ, which their sentences may not show. */
function EventChanges({ before, after }: Record<"before" | "after", Record<string, unknown>>) {
  if (before.type !== after.type) return null;
  const fields = Object.keys({ ...before, ...after }).filter(
    (field) => valueText(before[field]) !== valueText(after[field]),
  );
  return fields.map((field) => (
    <div key={field}>
      <span className="muted">{words(field)}</span>{" "}
      <Moved change={{ old: before[field], new: after[field] }} show={valueText} />
    </div>
  ));
}

function FirstDifference({ scenario }: { scenario: ScenarioDiff }) {
  const { study } = useShown();
  const first = scenario.first_difference;
  if (!first) return null;
  return (
    <div className="first-difference">
      <h3>
        The first difference is on tick {first.tick} of run {first.run}
      </h3>
      {(["old", "new"] as const).map((side) => (
        <div key={side} className="row">
          <Watch
            label={`Watch the ${side} version of ${scenario.id}`}
            tick={first.tick}
            request={{ study: study.id, point: scenario[side]?.point, run: first.run }}
          >
            {capital(side)}
          </Watch>
          <span className="muted">
            {first[side] ? (
              <Sentence event={first[side] as FightEvent} />
            ) : first.old === first.new ? null : (
              "Nothing like it happens on that tick."
            )}
          </span>
        </div>
      ))}
      {first.old && first.new && <EventChanges before={first.old} after={first.new} />}
      {!first.old && !first.new && (
        <p className="muted">The events are the same, but the actors are not.</p>
      )}
    </div>
  );
}

function Scenario({ scenario }: { scenario: ScenarioDiff }) {
  const shown = useShown();
  const { id, old, difference, changed_runs = 0, changes } = scenario;
  const uses = changes && (
    <span className="muted ellipsis uses" title={changes.join("\n")}>
      Uses {changes.map(pointerName).join(", ")}
    </span>
  );
  return (
    <Card title={id} actions={uses}>
      <OwnWarnings warnings={warningsOf(old)} about="the old version's runs" />
      <OwnWarnings warnings={warningsOf(scenario.new)} about="the new version's runs" />
      <Shown value={{ ...shown, tickRate: scenario.tick_rate ?? shown.tickRate }}>
        {old && scenario.new && difference ? (
          <Pair
            names={["Old", "New"]}
            before={old}
            after={scenario.new}
            difference={difference}
            changed={changed_runs}
            adapted={scenario.adapted}
          />
        ) : (
          <p className="padded faint">None of its runs has finished.</p>
        )}
      </Shown>
      <FirstDifference scenario={scenario} />
    </Card>
  );
}

export function DiffView({ result }: { result: Diff }) {
  const { definitions, frame_data, scenarios } = result;
  if (definitions.length === 0) return <Empty icon={Equal} title="The two versions are the same" />;
  const untouched = scenarios
    .filter(({ affected, error }) => !affected && !error)
    .map(({ id }) => id);
  return (
    <>
      <div className="columns">
        <Card title="Definitions that differ">
          <Changes changes={definitions} />
        </Card>
        <Card title="Frame data that moved">
          <FrameData frame_data={frame_data} />
          <FrameDataNote diff={result} />
        </Card>
      </div>
      <h2 className="subtitle">Scenarios</h2>
      {scenarios.map(
        (scenario) =>
          scenario.affected &&
          !scenario.error && <Scenario key={scenario.id} scenario={scenario} />,
      )}
      {scenarios.map(
        ({ id, error }) =>
          error && (
            <Notice key={id} tone="warning">
              {id} does not run in the old version: {error}
            </Notice>
          ),
      )}
      {scenarios.length === 0 && <p className="faint">No scenario is in both versions.</p>}
      {untouched.length > 0 && (
        <p className="faint">These use nothing that changed: {untouched.join(", ")}.</p>
      )}
    </>
  );
}
