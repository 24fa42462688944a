import { diffArrays } from "diff";

import { formatJson, type Json } from "../../api/json";
import { count } from "../../ui/format";

interface Side {
  title: string;
  /** Absent for a definition that does not exist on this side. */
  value: Json | undefined;
}

interface Row {
  changed: boolean;
  left?: string | undefined;
  right?: string | undefined;
}

/** So many unchanged lines stay around a change. */
const CONTEXT = 4;

/** Only a bot's weights are so long, and nobody reads those. */
const LONGEST_LINE = 4000;
const START_OF_A_LONG_LINE = 80;

const clipped = (line: string | undefined) =>
  line !== undefined && line.length > LONGEST_LINE
    ? `${line.slice(0, START_OF_A_LONG_LINE)}… and ${count(line.length - START_OF_A_LONG_LINE, "more character")}`
    : line;

function rowsOf(left: Side, right: Side): Row[] {
  const linesOf = ({ value }: Side) => (value === undefined ? [] : formatJson(value).split("\n"));
  // A line that only gains a comma, because another now follows it, has not changed.
  const comparator = (a: string, b: string) => a.replace(/,$/, "") === b.replace(/,$/, "");
  const rows: Row[] = [];
  let unpaired = 0;
  for (const { value: lines, added, removed } of diffArrays(linesOf(left), linesOf(right), {
    comparator,
  })) {
    if (added)
      lines.forEach(
        (line, at) =>
          (rows[unpaired + at] = { ...rows[unpaired + at], changed: true, right: line }),
      );
    else
      rows.push(
        ...lines.map((line) => ({
          changed: removed,
          left: line,
          right: removed ? undefined : line,
        })),
      );
    if (!removed) unpaired = rows.length;
  }
  return rows;
}

/** Two versions of a definition, side by side. */
export function Difference({ left, right }: { left: Side; right: Side }) {
  const rows = rowsOf(left, right);
  const isShown = (index: number) =>
    rows.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).some((row) => row.changed);
  const cell = (line: string | undefined, changed: boolean, Mark: "del" | "ins") => (
    <td>{changed && line !== undefined ? <Mark>{line}</Mark> : <span>{line}</span>}</td>
  );

  return (
    <table className="difference">
      <thead>
        <tr>
          <th scope="col">{left.title}</th>
          <th scope="col">{right.title}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => {
          if (isShown(index)) {
            return (
              <tr key={index}>
                {cell(clipped(row.left), row.changed, "del")}
                {cell(clipped(row.right), row.changed, "ins")}
              </tr>
            );
          }
          return index > 0 && !isShown(index - 1) ? null : (
            <tr key={index} className="folded">
              <td colSpan={2}>Unchanged lines</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
