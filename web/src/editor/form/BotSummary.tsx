import { textOf, type JsonObject } from "../../api/json";
import { Facts } from "../../details/Facts";
import { skillsOfBot, textsOf } from "../../library/bots";
import { actionInWords, partsOf } from "../../playback/decisions";
import { capital, count } from "../../ui/format";
import { Users } from "../Users";
import { FindingsAt } from "./Fields";
import "../../details/details.css";

/** Only training can write these, so the form sums them up. The JSON view has them whole. */
export const LEARNED_FIELDS = ["sees", "does", "weights"];

const DIGITS_OF_A_WEIGHT = 4;

export function BotSummary({ bot }: { bot: JsonObject }) {
  const skills = skillsOfBot(bot).map((id) => ({ kind: "skills" as const, id }));
  const others = textsOf(bot.does).flatMap((action) => {
    const { verb, object } = partsOf(action);
    if (verb === "cast") return [];
    if (verb === "target") return "choose its target";
    return actionInWords(object === undefined ? verb : `${verb}:${object}`);
  });
  const weights = Math.floor((textOf(bot.weights)?.length ?? 0) / DIGITS_OF_A_WEIGHT);
  return (
    <section className="bot-summary" aria-label="What it has learned">
      <Facts
        facts={[
          ["Casts", skills.length > 0 ? <Users users={skills} /> : "Nothing"],
          ["Can also", capital([...new Set(others)].join(", "))],
          ["Sees", `${count(textsOf(bot.sees).length, "thing")}, which the JSON names`],
          ["Has learned", weights > 0 ? count(weights, "weight") : "Nothing: it chooses at random"],
        ]}
      />
      {LEARNED_FIELDS.map((field) => (
        <FindingsAt key={field} path={[field]} inside />
      ))}
    </section>
  );
}
