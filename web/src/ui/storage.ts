/** The browser's local storage, which may be full or switched off. docs/viewer.md lists the keys. */
const PREFIX = "spar.";

function attempt<T>(action: () => T, otherwise: T): T {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

/** What is kept for a "tab" outlasts a reload, and no other tab sees it. */
type Scope = "browser" | "tab";

const storageOf = (scope: Scope) => (scope === "tab" ? sessionStorage : localStorage);

export const recall = (key: string, scope: Scope = "browser"): string | null =>
  attempt(() => storageOf(scope).getItem(PREFIX + key), null);

/** False if it could not be kept. Null forgets. */
export function remember(key: string, text: string | null, scope: Scope = "browser"): boolean {
  return attempt(() => {
    if (text === null) storageOf(scope).removeItem(PREFIX + key);
    else storageOf(scope).setItem(PREFIX + key, text);
    return true;
  }, text === null);
}

/** What follows `start` in each key that has it. */
export function keysAfter(start: string): string[] {
  const prefix = PREFIX + start;
  return attempt(() => Object.keys(localStorage), [])
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
}

/** Hears of the keys that other tabs change. */
export function onRemembered(listener: (key: string) => void): void {
  addEventListener(
    "storage",
    ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)),
  );
}
