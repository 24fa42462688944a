import { useEffect, useState } from "react";

const kept = new Map<number, unknown>();

/** The open history entry's own key. It is random, as an entry outlives a reload and `kept` does not. */
const entryKey = () => (history.state as { kept?: number } | null)?.kept;

/** State that Back and Forward bring back with their history entry. A link to the page starts anew. */
export function useKeptState<T>(first: () => T) {
  const [key] = useState(() => entryKey() ?? Math.random());
  const [value, setValue] = useState(() => (kept.get(key) as T | undefined) ?? first());
  useEffect(() => {
    kept.set(key, value);
    if (entryKey() !== key) history.replaceState({ kept: key }, "");
  }, [key, value]);
  return [value, setValue] as const;
}
