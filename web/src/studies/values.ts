/** How a pack's places and values read in a form and in a result. */
import { fromPointer } from "../api/json";

export const valueText = (value: unknown): string =>
  typeof value === "string" ? value : JSON.stringify(value);

/** `/characters/mage/attributes/hp` as "mage › hp". */
export function pointerName(pointer: string): string {
  const [, ...steps] = fromPointer(pointer).filter(
    (step, index) => index !== 2 || step !== "attributes",
  );
  return steps.join(" › ") || pointer;
}

export interface Duration {
  amount: number;
  unit: "s" | "ms";
}

/** Undefined for anything but a text such as `1.5s` or `250ms`. */
export function durationOf(value: unknown): Duration | undefined {
  const found = typeof value === "string" && /^\s*(\d*\.?\d+)\s*(m?s)\s*$/.exec(value);
  return found ? { amount: Number(found[1]), unit: found[2] as Duration["unit"] } : undefined;
}

/** Durations as numbers of their finest unit. Undefined unless every value is a duration. */
export function inOneUnit(values: unknown[]) {
  const durations = values.flatMap((value) => durationOf(value) ?? []);
  if (values.length === 0 || durations.length < values.length) return undefined;
  const unit: Duration["unit"] = durations.some((each) => each.unit === "ms") ? "ms" : "s";
  const amounts = durations.map((each) =>
    each.unit === unit ? each.amount : Number(`${each.amount}e3`),
  );
  return { unit, amounts };
}
