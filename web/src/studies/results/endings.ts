/** The runs that a win rate says nothing of: those with no winner, and those that ran out of time. */
import { percent } from "../../ui/format";
import type { Batch } from "../types";

export type Endings = Partial<Pick<Batch, "draw_rate" | "timeout_rate">>;

/** A run that times out with no winner counts as both. */
export const ENDINGS = [
  { member: "draw_rate", name: "No winner", color: "motion" },
  { member: "timeout_rate", name: "Timed out", color: "phase" },
] as const;

/** The endings that some run of these batches had. */
export const endingsIn = (batches: (Endings | null | undefined)[]) =>
  ENDINGS.filter(({ member }) => batches.some((batch) => batch?.[member]?.mean));

/** Such as "12.0% no winner". Each batch counts alike, as it does in a matrix's win rates. */
export function endingNotes(batches: (Endings | null | undefined)[]): string[] {
  const finished = batches.filter((batch) => !!batch);
  return endingsIn(finished).map(({ member, name }) => {
    const sum = finished.reduce((total, batch) => total + (batch[member]?.mean ?? 0), 0);
    return `${percent(sum / finished.length)} ${name.toLowerCase()}`;
  });
}
