import type { Schemas } from "../../api/client";
import { playersInWords } from "../../playback/players";

/** A win rate holds only for those who played. Release 1.0.0 did not store them. */
export function Players({ players }: { players: Schemas["Players"] | undefined }) {
  if (!players?.length) return null;
  return (
    <p role="note" aria-label="Who played">
      <span className="muted">Who played:</span> {playersInWords(players)}
    </p>
  );
}
