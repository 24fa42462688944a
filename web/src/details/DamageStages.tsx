import type { Schemas } from "../api/client";
import { overkillOf } from "../playback/events";
import type { EventOf } from "../playback/types";
import { href } from "../shell/route";
import { figure, signed } from "../ui/format";

type Influence = Schemas["Influence"];

function change({ attribute, add, percent, multiply, set, absorbed }: Influence): string {
  if (absorbed !== undefined) return `absorbs ${figure(absorbed)}`;
  if (add !== undefined) return `${attribute} ${signed(add)}`;
  if (percent !== undefined) return `${attribute} ${signed(percent)}%`;
  if (multiply !== undefined) return `${attribute} × ${figure(multiply)}`;
  return `${attribute} = ${figure(set ?? 0)}`;
}

function Influences({ influences }: { influences: Influence[] }) {
  return (
    <table className="stages" aria-label="What changed the damage">
      <caption>Changed by</caption>
      <tbody>
        {influences.map((influence, index) => {
          const id = influence.buff ?? influence.skill ?? "";
          return (
            <tr key={index}>
              <th scope="row">
                <a href={href(influence.buff ? "buffs" : "skills", id)}>{id}</a> on{" "}
                <bdi>{influence.actor}</bdi>
              </th>
              <td>{change(influence)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

/** The stages from the skill's base damage to the hp lost, as the event reports them. */
export function DamageStages({ event }: { event: EventOf<"damage"> }) {
  const stages: [name: string, value: string, changesNothing: boolean][] = [
    ["Base", figure(event.base), false],
    ["Body part", `× ${figure(event.part_multiplier)}`, event.part_multiplier === 1],
    ["Crit", `× ${figure(event.crit_multiplier)}`, !event.crit],
    ["Raw", figure(event.raw), event.raw === event.base],
    ["After the rules", figure(event.amount), event.amount === event.raw],
    ["Absorbed by shields", figure(-event.absorbed), event.absorbed === 0],
    ["Overkill", figure(-overkillOf(event)), overkillOf(event) === 0],
    ["hp lost", figure(event.hp_lost), false],
  ];
  return (
    <>
      <table className="stages totalled" aria-label="Stages of damage">
        <tbody>
          {stages.map(([name, value, changesNothing]) => (
            <tr key={name} className={changesNothing ? "faint" : undefined}>
              <th scope="row">{name}</th>
              <td>{value}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {event.influences.length > 0 && <Influences influences={event.influences} />}
    </>
  );
}
