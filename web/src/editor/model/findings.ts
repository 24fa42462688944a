import { fromPointer, startsWith } from "../../api/json";
import type { Address } from "../../api/library";
import type { ProblemItem } from "../../api/problem";

/** An error or a warning, at its place in the definition. */
export interface Finding {
  path: string[];
  detail: string;
  severity: "error" | "warning";
}

/** For pointers into the definition itself. */
export function findingsOf(items: ProblemItem[], severity: Finding["severity"]): Finding[] {
  return items.map(({ pointer, detail }) => ({ path: fromPointer(pointer), detail, severity }));
}

/** A run's pointer as a path in the library, whether it leads through the request's `pack` or not. */
export function libraryPath(pointer: string): string[] {
  return fromPointer(pointer.replace(/^\/pack(?=\/)/, ""));
}

/** Those of a run's problems that lie in one definition. */
export function findingsIn(
  { kind, id }: Address,
  items: ProblemItem[],
  severity: Finding["severity"],
): Finding[] {
  return items
    .map(({ pointer, detail }) => ({ path: libraryPath(pointer), detail, severity }))
    .filter(({ path }) => startsWith(path, [kind, id]))
    .map((finding) => ({ ...finding, path: finding.path.slice(2) }));
}

/** Of those that say the same at the same place, the first stays. */
export function distinct(findings: Finding[]): Finding[] {
  const keys = findings.map(({ path, detail }) => JSON.stringify([path, detail]));
  return findings.filter((_, index) => keys.indexOf(keys[index]!) === index);
}
