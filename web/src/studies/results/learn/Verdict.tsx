import { figure, percent } from "../../../ui/format";
import { Notice } from "../../../ui/Notice";
import { Card } from "../../../ui/Panel";
import type { Learned } from "../../types";
import { useShown } from "../context";
import { Watch } from "../Watch";

function Trend({ result: { trend, verdict, win_rate, learners } }: { result: Learned }) {
  const [team, halfway] = Object.entries(trend?.halfway ?? {})[0] ?? [];
  if (!trend || team === undefined || !halfway) return null;
  const gain = trend.gain * 100;
  return (
    <p>
      {trend.moving ? <b>The answer is still moving: </b> : verdict && <b>The answer has held: </b>}
      <bdi>{team}</bdi> won {percent(halfway.mean)} halfway through training, and{" "}
      {percent(win_rate[team]!.mean)} at its end. The finished bots win {figure(Math.abs(gain), 1)}{" "}
      points {gain < 0 ? "less" : "more"} than those of halfway would in their place.
      {learners.some(({ continues }) => continues) &&
        " All sets went on from the same earlier bots, so they differ less than new ones would."}
    </p>
  );
}

export function Verdict({ result }: { result: Learned }) {
  const { verdict, findings, effort, trend } = result;
  const reason = findings.find(({ kind }) => kind === "stall" || kind === "unsettled");
  return (
    <section className="verdict" aria-label="Verdict">
      <Notice tone={!verdict || trend?.moving ? "warning" : "accent"}>
        <h2>{verdict?.text ?? "There is no verdict."}</h2>
        {!verdict && <p>{reason?.text}</p>}
        <Trend result={result} />
        {effort < 1 && (
          <p>
            These bots had {figure(effort * 100)}% of the usual training, so they may be far from
            good players.
          </p>
        )}
      </Notice>
    </section>
  );
}

export function Findings({ findings }: Pick<Learned, "findings">) {
  const { study } = useShown();
  return (
    <Card title="Findings">
      <ul className="learned-findings">
        {findings.map(({ text, watch: { point, run } }, index) => (
          <li key={index} className="row">
            <span className="grow">{text}</span>
            <Watch label={`Watch: ${text}`} request={{ study: study.id, point, run }} />
          </li>
        ))}
      </ul>
      {findings.length === 0 && (
        <p className="padded muted">
          Training found no trick and no unused skill. It can miss one, so that is no proof.
        </p>
      )}
    </Card>
  );
}
