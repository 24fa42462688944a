/** Reads what is typed for a pack's values. */

/** A bound on typing, far above what the service runs. */
const MOST_STEPS = 100_000;
const RANGE = /^(-?[\d.]*\d)\s*\.\.\s*(-?[\d.]*\d)(?:\s+by\s+([\d.]*\d))?$/;

/** Reads the text as JSON if it can. Anything else, such as `1.5s` or an expression, stays a text. */
export function parseValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text.trim();
  }
}

/** Cuts at the commas that are outside brackets and quotes. */
function split(text: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const piece of text.match(/"(?:\\.|[^"\\])*"|./gs) ?? []) {
    if ("([{".includes(piece)) depth++;
    if (")]}".includes(piece)) depth--;
    if (piece === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += piece;
  }
  return parts.map((part) => part.trim()).filter((part) => part !== "");
}

function expand(part: string): unknown[] {
  const range = RANGE.exec(part);
  if (!range) return [parseValue(part)];
  const [low, high, step] = [Number(range[1]), Number(range[2]), Number(range[3] ?? 1)];
  const steps = Math.floor((high - low) / step + 1e-9);
  if (!(steps >= 0 && steps <= MOST_STEPS))
    throw new Error(`"${part}" must go upward, in at most ${MOST_STEPS} steps.`);
  return Array.from({ length: steps + 1 }, (_, i) => Number((low + i * step).toPrecision(12)));
}

/** `4, 6, 10..20 by 5` is five values. */
export const parseList = (text: string): unknown[] => split(text).flatMap(expand);

/** What to type for a value, alone or in a list. A text is quoted where it would read as something else. */
export function typedValue(value: unknown): string {
  const isBare =
    typeof value === "string" &&
    !RANGE.test(value) &&
    parseValue(value) === value &&
    split(`${value},0`)[0] === value;
  return isBare ? value : JSON.stringify(value);
}
