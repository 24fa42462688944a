const formats = [0, 1, 2, 3].map((n) => new Intl.NumberFormat("en", { maximumFractionDigits: n }));

/** With at most so many decimals; the service reports three. */
export const figure = (value: number, decimals: 0 | 1 | 2 | 3 = 3): string =>
  formats[decimals]!.format(value).replace(/^-0$/, "0").replace("-", "−");

/** For a tight place: decimals only where the whole part says little. */
export const brief = (value: number): string =>
  figure(value, Math.abs(value) >= 10 ? 0 : Math.abs(value) >= 1 ? 1 : 3);

export const signed = (value: number, show: (value: number) => string = figure): string =>
  (value > 0 ? "+" : "") + show(value);

const places = [0, 1, 2].map(
  (n) =>
    new Intl.NumberFormat("en", {
      minimumFractionDigits: n,
      maximumFractionDigits: n,
      signDisplay: "negative",
    }),
);

/**
 * With that many decimals, so that a column lines up. A half goes away from zero, as in the
 * terminal. The cut to 15 digits undoes binary error: 0.5015 × 100 is 50.14999999999999.
 */
export const fixed = (value: number, decimals: 1 | 2 = 1): string =>
  places[decimals]!.format(value.toPrecision(15) as `${number}`).replace("-", "−");

export const percent = (share: number): string => `${fixed(share * 100)}%`;

export const seconds = (ticks: number, tickRate: number): string =>
  `${fixed(ticks / tickRate, 2)} s`;

export const count = (n: number, one: string, many = `${one}s`): string =>
  `${figure(n)} ${n === 1 ? one : many}`;

/** A name of the API's, such as `knocked_back`, in a sentence. Never for a user's ids. */
export const words = (name: string): string => name.replaceAll("_", " ");

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** The time of day for today, else the date. */
export function moment(time: string): string {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString(undefined, { hour: "2-digit", minute: "2-digit" })
    : date.toLocaleDateString(undefined, { day: "numeric", month: "short" });
}
