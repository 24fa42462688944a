/** JSON whose integers keep every digit. A game's own ids in `meta` often have 64 bits, which a
 * number cannot hold, so they are read as bigints. */

import type { Json } from "./json";

declare global {
  interface JSON {
    rawJSON(text: string): unknown;
  }
}

// This makes every JSON.stringify write a bigint's digits, in the API client too.
Object.defineProperty(BigInt.prototype, "toJSON", {
  value(this: bigint) {
    return JSON.rawJSON(String(this));
  },
});

function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  if (typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
  if (context?.source === undefined)
    throw new Error("This browser cannot read whole numbers of 16 digits exactly. Update it.");
  return /^-?\d+$/.test(context.source) ? BigInt(context.source) : value;
}

export function parseJson(text: string): Json {
  // A reviver makes parsing several times slower, and most texts have no such integer.
  return JSON.parse(text, /\d{16}/.test(text) ? keepDigits : undefined) as Json;
}

/** Gives null for a text that cannot be read. */
export function parseJsonOrNull(text: string): Json {
  try {
    return parseJson(text);
  } catch {
    return null;
  }
}
