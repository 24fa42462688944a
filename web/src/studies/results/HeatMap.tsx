import type { KeyboardEvent } from "react";
import { percent } from "../../ui/format";
import type { Batch, Rate } from "../types";
import { interval } from "./bars";
import { WarningMark, warningsOf } from "./Warnings";
import { endingNotes } from "./endings";

type Cell = [row: number, column: number];

interface HeatMapProps {
  label: string;
  corner: string;
  rows: string[];
  columns: string[];
  rateAt: (row: number, column: number) => Rate | null | undefined;
  /** The batches that a cell's rate comes from. */
  batchesAt: (row: number, column: number) => (Batch | null | undefined)[];
  picked: Cell;
  onPick: (cell: Cell) => void;
}

const ARROWS: Record<string, Cell> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Blue above a half and orange below, which stay apart for every kind of colour vision. */
function heat(rate: number): string {
  const color = rate > 0.5 ? "#2f6fe4" : "#b8560f";
  return `color-mix(in oklab, ${color} ${Math.round(Math.sqrt(Math.abs(rate - 0.5) * 2) * 100)}%, var(--raised))`;
}

/** Win rates in a grid. A click or the arrow keys pick a cell. */
export function HeatMap(props: HeatMapProps) {
  const { label, corner, rows, columns, rateAt, batchesAt, picked, onPick } = props;

  function move(event: KeyboardEvent<HTMLTableSectionElement>) {
    const way = ARROWS[event.key];
    if (!way) return;
    event.preventDefault();
    const cells = event.currentTarget.rows[picked[0] + way[0]]?.querySelectorAll("td");
    cells?.[picked[1] + way[1]]?.focus();
  }

  return (
    <div className="heat-map">
      <table role="grid" aria-label={label}>
        <thead>
          <tr>
            <td>{corner}</td>
            {columns.map((name, j) => (
              <th key={j} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody onKeyDown={move}>
          {rows.map((name, i) => (
            <tr key={i}>
              <th scope="row">{name}</th>
              {columns.map((_, j) => {
                const rate = rateAt(i, j);
                const batches = batchesAt(i, j);
                const selected = i === picked[0] && j === picked[1];
                return (
                  <td
                    key={j}
                    tabIndex={selected ? 0 : -1}
                    aria-selected={selected}
                    title={rate ? interval(rate) : undefined}
                    style={rate ? { background: heat(rate.mean) } : undefined}
                    onFocus={() => onPick([i, j])}
                  >
                    {rate ? percent(rate.mean) : "–"}
                    <WarningMark warnings={warningsOf(...batches)} />
                    {endingNotes(batches).map((note) => (
                      <small key={note}>{note}</small>
                    ))}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
