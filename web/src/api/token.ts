import { Value } from "../ui/observable";
import { recall, remember } from "../ui/storage";

const KEY = "token";

/** If the browser has no storage, the token lasts as long as the page. */
let inMemory: string | null = null;

/** The service has refused the token that is kept, or the lack of one. */
export const tokenRefused = new Value(false);

export const keptToken = (): string | null => inMemory ?? recall(KEY);

export function keepToken(token: string | null): void {
  inMemory = remember(KEY, token) ? null : token;
}
