import type { CSSProperties, ReactNode } from "react";
import { fixed, percent, signed } from "../../ui/format";
import type { Column } from "../../ui/Table";
import { teamColor } from "../../ui/theme";
import type { Rate } from "../types";

const at = (share: number) => `${share * 100}%`;

export const points = (shift: number): string => signed(shift * 100, fixed);

/** Runs that are all the same fight have no interval. */
export const interval = ({ low, high }: Rate, show = percent): string | undefined =>
  low === null || high === null ? undefined : `${show(low)} to ${show(high)}`;

function verdict({ low, high }: Rate): string | undefined {
  if (low === null || high === null) return undefined;
  return low > 0 ? "▲ Higher" : high < 0 ? "▼ Lower" : "Within chance";
}

/** A mean of amounts, which is null where their sum overflowed. */
export const amount = (mean: number | null): string =>
  mean === null ? "too large" : mean > 0 && mean < 0.05 ? "<0.1" : fixed(mean);

/** Columns of means, by title and member. A column whose means are all 0 is left out. */
export function meanColumns<Member extends string, Row extends { [M in Member]?: number | null }>(
  rows: Row[],
  members: Record<string, Member>,
): Column<Row>[] {
  function meanOf(row: Row, member: Member): number | null {
    const mean: number | null | undefined = row[member];
    return mean === undefined ? 0 : mean;
  }
  return Object.entries(members)
    .filter(([, member]) => rows.some((row) => meanOf(row, member) !== 0))
    .map(([title, member]) => ({
      title,
      numeric: true,
      value: (row) => row[member],
      cell: (row) =>
        meanOf(row, member) === 0 ? <span className="faint">–</span> : amount(meanOf(row, member)),
    }));
}

/** Like `meanColumns`, for shares. Null stands for a share of nothing. */
export function shareColumns<Member extends string, Row extends { [M in Member]?: number | null }>(
  rows: Row[],
  members: Record<string, Member>,
): Column<Row>[] {
  return meanColumns(rows, members)
    .filter((column) => rows.some((row) => column.value?.(row)))
    .map((column) => ({
      ...column,
      cell(row) {
        const share = column.value?.(row);
        return typeof share === "number" ? percent(share) : <span className="faint">–</span>;
      },
    }));
}

interface MeterProps {
  share: number;
  color: string;
  children: ReactNode;
}

/** A figure beside a bar of its share. */
export function Meter({ share, color, children }: MeterProps) {
  return (
    <span className="meter" style={{ "--color": color } as CSSProperties}>
      <span className="track">
        <i style={{ width: at(Math.min(1, share || 0)) }} />
      </span>
      <span className="numeric">{children}</span>
    </span>
  );
}

interface RateRow {
  name: string;
  color: string;
  rate: Rate;
  /** What else became of the runs. */
  notes?: string[];
}

export const teamRows = (rates: Record<string, Rate>): RateRow[] =>
  Object.entries(rates).map(([name, rate]) => ({
    name,
    rate,
    color: teamColor(name, Object.keys(rates)),
  }));

interface RatesProps {
  label: string;
  rows: RateRow[];
  /** The rows are changes of win rates, either side of none. */
  shifts?: boolean;
}

/** Rates from 0 to 100%, each with its interval as a whisker. */
export function Rates({ label, rows, shifts }: RatesProps) {
  const reach =
    1.15 *
    Math.max(
      0.02,
      ...rows.flatMap(({ rate }) => [-(rate.low ?? rate.mean), rate.high ?? rate.mean]),
    );
  const place = (value: number) => (shifts ? 0.5 + value / reach / 2 : value);
  const stretch = (a: number, b: number) => ({
    left: at(Math.min(place(a), place(b))),
    width: at(Math.abs(place(b) - place(a))),
  });
  return (
    <table className="intervals" aria-label={label}>
      <tbody>
        {rows.map(({ name, color, rate, notes }, index) => (
          <tr key={index} style={{ "--color": color } as CSSProperties}>
            <th scope="row">
              <bdi>{name}</bdi>
            </th>
            <td aria-hidden>
              <span className="track">
                <i style={stretch(0, rate.mean)} />
                {rate.low !== null && rate.high !== null && (
                  <b style={stretch(rate.low, rate.high)} />
                )}
              </span>
            </td>
            <td>
              <strong>{shifts ? `${points(rate.mean)} points` : percent(rate.mean)}</strong>
              <small>{interval(rate, shifts ? points : percent)}</small>
              {notes?.map((note) => (
                <small key={note}>{note}</small>
              ))}
            </td>
            {shifts && <td className="muted">{verdict(rate)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
