import createClient from "openapi-fetch";
import { parseJson } from "./exact";
import { isObject, type JsonObject } from "./json";
import { ApiError } from "./problem";
import type { components, paths } from "./schema";
import { keptToken, tokenRefused } from "./token";

export type Schemas = components["schemas"];

export const api = createClient<paths>();

function authorization(): string | null {
  const token = keptToken();
  return token ? `Bearer ${token}` : null;
}

api.use({
  onRequest({ request }) {
    const header = authorization();
    if (header && !request.headers.has("Authorization"))
      request.headers.set("Authorization", header);
  },
  onResponse({ request, response }) {
    // A late reply may be to a token that has been replaced since.
    if (response.status === 401 && request.headers.get("Authorization") === authorization())
      tokenRefused.set(true);
  },
  onError({ request }) {
    if (!request.signal.aborted)
      return new ApiError(0, { detail: "The service cannot be reached." });
  },
});

/** The body of a call through `api`. A refusal is thrown as an ApiError. */
export async function unwrap<T>(
  call: Promise<{ data?: T; error?: unknown; response: Response }>,
): Promise<T> {
  const { data, error, response } = await call;
  if (response.ok) return data as T;
  // A proxy in front of the service may answer with a page of its own.
  throw new ApiError(response.status, isObject(error) ? error : {});
}

/** As `unwrap`, for a reply that holds definitions. Make the call with `parseAs: "text"`. */
export async function unwrapExactly<T = JsonObject>(call: Parameters<typeof unwrap<string>>[0]) {
  return parseJson(await unwrap(call)) as T;
}

/** The items of every page of a list. */
export async function everyPage<T>(
  page: (query: { after?: string; limit: number }) => Promise<{ items: T[]; next: string | null }>,
): Promise<T[]> {
  const all: T[] = [];
  let after: string | undefined;
  do {
    const { items, next } = await page({ after, limit: 500 });
    all.push(...items);
    after = next ?? undefined;
  } while (after !== undefined);
  return all;
}
