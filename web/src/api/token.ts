import { Value } from "../ui/observable";

const KEY = "spar.token";

/** The service has refused the token that is kept, or the lack of one. */
export const tokenRefused = new Value(false);

export const keptToken = (): string | null => localStorage.getItem(KEY);

export function keepToken(token: string | null): void {
  if (token === null) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, token);
}
