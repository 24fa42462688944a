import { isOver } from "../studies";
import type { Batch, Learn, Learned } from "../types";
import { Actors, Lengths } from "./BatchView";
import { useShown } from "./context";
import { Bots, Learners } from "./learn/Bots";
import { Handicaps, Pairings, SkillWorths, WinRates } from "./learn/figures";
import { Training } from "./learn/Training";
import { Findings, Verdict } from "./learn/Verdict";
import { Players } from "./Players";

function Finished({ result }: { result: Learned }) {
  const batch: Batch = result;
  return (
    <>
      <Verdict result={result} />
      <Players players={batch.players} />
      <div className="columns">
        <WinRates result={result} />
        <Findings findings={result.findings} />
      </div>
      <Bots result={result} />
      <Training result={result} />
      {result.pairings && (
        <div className="columns">
          <Pairings result={result} pairings={result.pairings} />
          <Handicaps result={result} />
        </div>
      )}
      <SkillWorths result={result} />
      <h2 className="subtitle">How the bots' fights went</h2>
      <Lengths ticks={batch.ticks} />
      {batch.actors && <Actors actors={batch.actors} teams={Object.keys(batch.win_rate)} />}
    </>
  );
}

export function LearnView({ result }: { result: Learn }) {
  const { study } = useShown();
  if (result.win_rate) return <Finished result={result as Learned} />;
  return (
    <>
      <p className="muted">
        {isOver(study)
          ? "The study stopped early, so it has no verdict and no bots."
          : "The verdict and the bots come once training is over and the bots have been measured."}
      </p>
      <Training result={result} />
      <Learners learners={result.learners} />
    </>
  );
}
