import { Gamepad2 } from "lucide-react";
import { useState } from "react";
import { useLiveStart } from "../../../live/PlayLive";
import { Button } from "../../../ui/Button";
import { Dialog } from "../../../ui/Dialog";
import { Field } from "../../../ui/Field";
import { ErrorNotice } from "../../../ui/Notice";
import { Select } from "../../../ui/Select";
import type { Learned, Learner } from "../../types";
import { useShown } from "../context";

/** The point at which the bots that are handed out play. Theirs is the set with no other weights. */
function pointOfBots({ pairings, other_sets = [] }: Learned): number {
  const best = other_sets.indexOf(null);
  const own = pairings?.find(({ sets }) => Object.values(sets).every((set) => set === best));
  return own?.point ?? 0;
}

/** A live fight in the study's own setting, so the bot need not be saved, and plays at its level. */
export function FightBot({ result, learner }: { result: Learned; learner: Learner }) {
  const { study } = useShown();
  // A summon's id has a slash.
  const rivals = Object.entries(result.actors ?? {})
    .filter(([id, { team }]) => team !== null && team !== learner.team && !id.includes("/"))
    .map(([id]) => id);
  const [asking, setAsking] = useState(false);
  const [actor, setActor] = useState(rivals[0]);
  const start = useLiveStart();
  if (actor === undefined) return null;
  const fight = () =>
    start.mutate({ study: study.id, point: pointOfBots(result), run: 0, players: [actor] });
  function close() {
    setAsking(false);
    start.reset();
  }
  return (
    <>
      <Button
        className="small"
        icon={Gamepad2}
        aria-label={`Fight ${learner.bot}`}
        once
        disabled={start.isPending}
        onClick={rivals.length > 1 ? () => setAsking(true) : fight}
      >
        Fight it
      </Button>
      {(asking || start.error) && (
        <Dialog
          title={`Fight ${learner.bot}`}
          onClose={close}
          footer={
            <>
              <Button onClick={close}>Cancel</Button>
              <Button variant="primary" disabled={start.isPending} onClick={fight}>
                Start the fight
              </Button>
            </>
          }
        >
          <div className="stack">
            <Field label="You play">
              <Select value={actor} options={rivals} onChange={setActor} />
            </Field>
            {start.error && <ErrorNotice error={start.error} />}
          </div>
        </Dialog>
      )}
    </>
  );
}
