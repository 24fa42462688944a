import { actionInWords } from "../playback/decisions";
import type { EventOf } from "../playback/types";
import { capital, percent } from "../ui/format";

/** Chances arrive rounded, so a smaller rest may be only their rounding. */
const LEAST_REST = 0.005;

/** What a bot could have done, as bars. The event lists only the likeliest choices. */
export function Odds({ decision: { action, chance, choices } }: { decision: EventOf<"decision"> }) {
  const listed = choices.some((choice) => choice.action === action)
    ? choices
    : [...choices, { action, chance }];
  const rows = listed.map((choice) => ({
    name: capital(actionInWords(choice.action)),
    chance: choice.chance,
    chosen: choice.action === action,
  }));
  const rest = 1 - listed.reduce((sum, choice) => sum + choice.chance, 0);
  if (rest >= LEAST_REST) rows.push({ name: "Anything else", chance: rest, chosen: false });
  return (
    <table className="stages odds" aria-label="Odds">
      <tbody>
        {rows.map(({ name, chance, chosen }, index) => (
          <tr key={index} aria-current={chosen || undefined}>
            <th scope="row">{name}</th>
            <td aria-hidden>
              <i style={{ width: `${chance * 100}%` }} />
            </td>
            <td>{percent(chance)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
