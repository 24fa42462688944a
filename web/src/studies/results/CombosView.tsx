import { Fragment } from "react";
import type { Schemas } from "../../api/client";
import { href } from "../../shell/route";
import { count, figure, signed } from "../../ui/format";
import { Card } from "../../ui/Panel";
import { Table } from "../../ui/Table";
import { isOver } from "../studies";
import type { Combos } from "../types";
import { Meter } from "./bars";
import { useShown } from "./context";
import { Watch } from "./Watch";

function Chain({ skills }: { skills: string[] }) {
  return (
    <span className="row wrap chain">
      {skills.map((skill, index) => (
        <Fragment key={index}>
          {index > 0 && <span className="faint">›</span>}
          <bdi className="chip">{skill}</bdi>
        </Fragment>
      ))}
    </span>
  );
}

/** What the search left out is among the result's warnings too. */
function coverage({ exhaustive, tries, max_length, max_tries }: Combos): string {
  return exhaustive
    ? `The search was exhaustive for combos of up to ${count(max_length, "skill")}: it tried ${count(tries, "cast")}.`
    : `The search was not exhaustive: it stopped at ${count(max_tries, "try", "tries")} for an opener.`;
}

function RulesName({ rules }: Pick<Combos, "rules">) {
  if (typeof rules === "string")
    return (
      <>
        the rules <a href={href("rules", rules)}>{rules}</a>
      </>
    );
  const isDefault = Object.keys(rules ?? {}).length === 0;
  return isDefault ? "the default rules" : <code>{JSON.stringify(rules)}</code>;
}

const ID_LENGTH_MAX = 128;

/** A finding's scenario goes under an id that says what it shows, as that is its page's title. */
function replayOf({ pack }: Combos, title: string, scenario: Schemas["Definition"]) {
  const letters = [...title];
  const id =
    letters.length > ID_LENGTH_MAX ? `${letters.slice(0, ID_LENGTH_MAX - 1).join("")}…` : title;
  return { scenario: id, pack: { ...pack, scenarios: { [id]: scenario } } };
}

export function CombosView({ result }: { result: Combos }) {
  const { study } = useShown();
  const watch = (what: string, skills: string[], scenario: Schemas["Definition"]) => (
    <Watch
      label={`Watch ${skills.join(", ")}`}
      request={replayOf(result, `${result.character}'s ${what}: ${skills.join(" › ")}`, scenario)}
    />
  );
  const most = Math.max(...result.combos.map((combo) => combo.damage));
  const unfinished = isOver(study) ? "The search stopped before it found any." : "Searching…";
  const none = (text: string) => (
    <p className="padded faint">{study.state === "done" ? text : unfinished}</p>
  );

  return (
    <>
      <p className="muted">
        Searched under{" "}
        <RulesName rules={result.rules === undefined ? study.request.rules : result.rules} />.{" "}
        {study.state === "done" && coverage(result)}
      </p>
      <Card title="Infinites">
        {result.infinites.length === 0 ? (
          none("None was found.")
        ) : (
          <Table
            label="Infinites"
            rows={result.infinites}
            columns={[
              { title: "Opening", cell: ({ skills }) => <Chain skills={skills} /> },
              {
                title: "Then, without end",
                cell: ({ loop }) =>
                  loop.length > 0 ? <Chain skills={loop} /> : "The opponent never recovers",
              },
              { title: "How", cell: ({ walks }) => (walks ? "Walking forward" : "On the spot") },
              {
                title: "",
                numeric: true,
                cell: ({ skills, loop, scenario }) =>
                  watch("infinite", [...skills, ...loop], scenario),
              },
            ]}
          />
        )}
      </Card>
      <Card
        title={`The most damaging true combos on ${result.opponent}${result.corner ? ", in the corner" : ""}`}
      >
        {result.combos.length === 0 ? (
          none("No skill leads into another before the opponent can act.")
        ) : (
          <Table
            label="Combos"
            rows={result.combos}
            columns={[
              { title: "Combo", cell: ({ skills }) => <Chain skills={skills} /> },
              { title: "Hits", numeric: true, value: (combo) => combo.hits },
              {
                title: "Damage",
                value: (combo) => combo.damage,
                cell: ({ damage }) => (
                  <Meter share={damage / most} color="var(--active)">
                    {figure(damage, 1)}
                  </Meter>
                ),
              },
              {
                title: "",
                numeric: true,
                cell: ({ skills, scenario }) => watch("combo", skills, scenario),
              },
            ]}
          />
        )}
      </Card>
      <Card title="On block">
        {result.on_block.length === 0 ? (
          none("No skill can be blocked.")
        ) : (
          <Table
            label="On block"
            rows={result.on_block}
            columns={[
              {
                title: "Skill",
                value: (move) => move.skill,
                cell: ({ skill, crouching }) => (
                  <>
                    <bdi>{skill}</bdi>{" "}
                    {crouching && <span className="faint">blocked crouching</span>}
                  </>
                ),
              },
              {
                title: "Frames ahead",
                numeric: true,
                value: (move) => move.advantage,
                cell: ({ advantage }) => signed(advantage),
              },
              {
                title: "Punished by, for this much damage",
                cell: ({ skill: blocked, punishes }) => (
                  <span className="row wrap chain">
                    {punishes.length === 0 && <span className="muted">Safe</span>}
                    {punishes.map(({ skill, damage, scenario }) => (
                      <Watch
                        key={skill}
                        label={`Watch ${skill} punish ${blocked}`}
                        request={replayOf(result, `${skill} punishes ${blocked}`, scenario)}
                      >
                        <bdi>{skill}</bdi> <span className="muted">{figure(damage, 1)}</span>
                      </Watch>
                    ))}
                  </span>
                ),
              },
            ]}
          />
        )}
      </Card>
      {result.not_opening.length > 0 && (
        <p className="faint">
          These reach no standing opponent from a standing start, so they open nothing:{" "}
          {result.not_opening.join(", ")}.
        </p>
      )}
    </>
  );
}
