const resolved = new Map<string, string>();

/** A value of tokens.css, for drawing that CSS does not reach: `cssValue("startup")`. */
export function cssValue(name: string): string {
  let value = resolved.get(name);
  if (value === undefined) {
    value = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
    resolved.set(name, value);
  }
  return value;
}

const SERIES = [
  "#6ea8ff",
  "#f59a57",
  "#4fd1a1",
  "#e97fc2",
  "#f0c052",
  "#b48cf2",
  "#7fd4e6",
  "#ff7b8b",
];

/** For teams, in the order of their names. */
const seriesColor = (index: number): string => SERIES[index % SERIES.length]!;

const NAMED = new Map(
  Object.entries({ blue: 0, orange: 1, green: 2, yellow: 4, purple: 5, red: 7 }),
);

/** Teams that are all named after colours have those. */
export function teamColor(team: string, teams: readonly string[]): string {
  const named = teams.every((name) => NAMED.has(name)) ? NAMED.get(team) : undefined;
  return seriesColor(named ?? Math.max(0, [...new Set(teams)].sort().indexOf(team)));
}
