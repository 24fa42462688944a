import { Value } from "../ui/observable";
import { recall, remember } from "../ui/storage";

const KEY = "token";

/** Where the browser keeps nothing, the token lasts as long as the page. */
let unkept: string | null = null;

/** The service has refused the token that is kept, or the lack of one. */
export const tokenRefused = new Value(false);

export const keptToken = (): string | null => unkept ?? recall(KEY);

export function keepToken(token: string | null): void {
  unkept = remember(KEY, token) ? null : token;
}
