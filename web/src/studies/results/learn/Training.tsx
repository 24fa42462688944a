import { useLibrary } from "../../../api/library";
import { RateCurve } from "../../../charts/plots";
import { count } from "../../../ui/format";
import { Card } from "../../../ui/Panel";
import { teamColor } from "../../../ui/theme";
import { teamsOf } from "../../form/pointers";
import type { Learn, Rate } from "../../types";
import { useShown } from "../context";

type Score = Learn["training"]["curve"][number];

const YARDSTICKS: Record<Score["against"], string> = {
  pack: "Training, against the pack's own players",
  first: "Training, against the bots of stage 1",
};

/** The mean of the sets, in a band from the worst to the best. */
function overSets(scores: Score[]): Rate | null {
  const rates = scores.map((score) => score.win_rate);
  if (rates.length === 0) return null;
  const mean = rates.reduce((sum, rate) => sum + rate) / rates.length;
  return { mean, low: Math.min(...rates), high: Math.max(...rates) };
}

/** Win rates against opponents that stay as they are, since self-play's own rate shows no progress. */
export function Training({ result }: { result: Learn }) {
  const { curve, sets, stages, decisions, fights } = result.training;
  const learning = [...new Set(result.learners.map(({ team }) => team))];
  // A team's colour depends on the other teams, which the result names only once it is done.
  const others = teamsOf(useLibrary().data ?? {}, useShown().study.scenario ?? "");
  const teams = result.win_rate ? Object.keys(result.win_rate) : [...learning, ...others];
  const yardsticks = result.team === null ? (["pack", "first"] as const) : (["pack"] as const);
  // Stages still to come keep their place, so the lines grow across a fixed axis. Only one team's
  // training has a stage 0, before it starts.
  const axis = [...Array(stages + 1).keys()].slice(result.team === null ? 1 : 0);
  const linesAgainst = (against: Score["against"]) =>
    learning.map((team) => ({
      name: team,
      color: teamColor(team, teams),
      points: axis.map((stage) => ({
        x: String(stage),
        rate: overSets(
          curve.filter(
            (one) => one.team === team && one.against === against && one.stage === stage,
          ),
        ),
      })),
    }));
  return (
    <section className="stack" aria-label="Training">
      <div className="columns">
        {yardsticks.map((against) => (
          <Card key={against} title={YARDSTICKS[against]}>
            <RateCurve axis="stage" lines={linesAgainst(against)} flagged={[]} height={240} />
          </Card>
        ))}
      </div>
      <p className="muted numeric">
        {count(decisions, "decision")} in {count(fights, "fight")}. {count(sets, "set")} of players
        train apart. A line is their mean win rate, and its band reaches from the worst set to the
        best.{curve[0] && ` Each set is tried in ${count(curve[0].runs, "fight")} after a stage.`}
      </p>
    </section>
  );
}
