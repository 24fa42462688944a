import { GraduationCap } from "lucide-react";
import { href } from "../shell/route";

const OUTGROWN =
  /^the bot "(.+?)" (?:does not fit|has never met) .*`spar learn` trains it further$/s;

interface TrainFurtherProps {
  bot: string;
  scenario?: string | null | undefined;
  small?: boolean;
}

/** Opens the form of a `learn` study that goes on from a bot. */
export function TrainFurther({ bot, scenario, small }: TrainFurtherProps) {
  return (
    <a
      className={`button ${small ? "small" : ""}`}
      href={href("studies", undefined, { kind: "learn", bot, ...(scenario && { scenario }) })}
    >
      <GraduationCap aria-hidden />
      Train it further
    </a>
  );
}

export const outgrownBot = (warning: string): string | undefined => OUTGROWN.exec(warning)?.[1];

interface TrainingOfferProps extends Pick<TrainFurtherProps, "scenario"> {
  warning: string;
  /** The warning is of edits that a study would not see. */
  unsaved?: boolean;
}

/** Follows any warning, and shows only after one that a kit has outgrown its bot. */
export function TrainingOffer({ warning, scenario, unsaved }: TrainingOfferProps) {
  const bot = outgrownBot(warning);
  if (bot === undefined) return null;
  if (unsaved) return ". Save, to train it from here.";
  return (
    <>
      {" "}
      <TrainFurther bot={bot} scenario={scenario} small />
    </>
  );
}
