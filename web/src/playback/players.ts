import type { Schemas } from "../api/client";
import { figure } from "../ui/format";

type Group = Schemas["Players"][number];

const ACTORS_NAMED = 2;
const GROUPS_NAMED = 6;

function groupInWords(group: Group): string {
  const { actors, count, played_by, bot, level, reaction_ms: least, reaction_ms_max: most } = group;
  const who =
    count > ACTORS_NAMED ? `${actors[0]} and ${figure(count - 1)} more` : actors.join(" and ");
  if (least === undefined) return `${who} by ${played_by}`;
  const delay = most !== undefined ? `${least} to ${most} ms` : least ? `${least} ms` : "no delay";
  const player = bot === undefined ? played_by : `the bot ${bot}`;
  return `${who} by ${player} (${[level, delay].filter(Boolean).join(", ")})`;
}

/** Who played, in the terminal's words. */
export function playersInWords(groups: Group[]): string {
  const named = groups.length > GROUPS_NAMED ? groups.slice(0, GROUPS_NAMED - 1) : groups;
  const rest = groups.length - named.length;
  return [...named.map(groupInWords), ...(rest ? [`and ${rest} more groups`] : [])].join("; ");
}
