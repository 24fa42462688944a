import { useReducer } from "react";
import { hrefWith, navigate, useRoute } from "../../shell/route";

/** A choice within a result. The address holds it, so Back, a reload and a shared link keep it. */
function useParameter(name: string) {
  const value = useRoute().params.get(name);
  // The address changes at once but its event comes later, and a control must not lag.
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  function set(next: string) {
    navigate(hrefWith({ [name]: next }), { replace: true });
    redraw();
  }
  return [value, set] as const;
}

/** One of some names; the first until another is picked. */
export function usePicked<T extends string>(name: string, choices: readonly T[]) {
  const [value, set] = useParameter(name);
  return [choices.find((choice) => choice === value) ?? choices[0], set] as const;
}

/** An index along each of some axes of those lengths. */
export function usePickedCell(lengths: number[], first: number[]) {
  const [value, set] = useParameter("at");
  const cell = value?.split("-").map(Number) ?? [];
  const exists = lengths.every((length, k) => Number.isInteger(cell[k]) && cell[k]! < length);
  return [exists ? cell : first, (next: number[]) => set(next.join("-"))] as const;
}
