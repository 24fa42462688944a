import { ArrowDown, ArrowUp } from "lucide-react";
import { useState, type ReactNode } from "react";

type Sortable = string | number | null | undefined;

export interface Column<Row> {
  title: string;
  /** What the column sorts by, and shows unless it has a `cell`. */
  value?: (row: Row) => Sortable;
  cell?: (row: Row) => ReactNode;
  numeric?: boolean;
}

interface Order {
  title: string;
  descending: boolean;
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  initialOrder?: Order;
}

/** Blanks come last in either direction. */
function compare(a: Sortable, b: Sortable, descending: boolean): number {
  if (a == null || b == null) return Number(a == null) - Number(b == null);
  const order =
    typeof a === "number" && typeof b === "number"
      ? a - b
      : String(a).localeCompare(String(b), undefined, { numeric: true });
  return descending ? -order : order;
}

export function Table<Row>({ label, columns, rows, initialOrder }: TableProps<Row>) {
  const [order, setOrder] = useState(initialOrder);
  const by = columns.find((column) => column.title === order?.title)?.value;
  const sorted = [...rows.entries()];
  if (by && order) sorted.sort(([, a], [, b]) => compare(by(a), by(b), order.descending));

  function heading({ title, value, numeric = false }: Column<Row>) {
    const active = order?.title === title ? order : undefined;
    const descending = active ? !active.descending : numeric;
    return (
      <th
        key={title}
        scope="col"
        className={numeric ? "numeric" : undefined}
        aria-sort={active && (active.descending ? "descending" : "ascending")}
      >
        {value ? (
          <button type="button" onClick={() => setOrder({ title, descending })}>
            {title}
            {active && (active.descending ? <ArrowDown aria-hidden /> : <ArrowUp aria-hidden />)}
          </button>
        ) : (
          title
        )}
      </th>
    );
  }

  return (
    <table className="table" aria-label={label}>
      <thead>
        <tr>{columns.map(heading)}</tr>
      </thead>
      <tbody>
        {sorted.map(([index, row]) => (
          <tr key={index}>
            {columns.map(({ title, value, cell, numeric }) => (
              <td key={title} className={numeric ? "numeric" : undefined}>
                {cell ? cell(row) : (value?.(row) ?? "–")}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
