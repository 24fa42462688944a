/** Which definitions name which, found by the format's own description of its fields. */

import {
  getAt,
  isObject,
  listOf,
  objectOf,
  sameJson,
  type Json,
  type JsonObject,
} from "../../api/json";
import { KINDS, type Kind } from "../../api/kinds";
import { definitionsOf, type Address } from "../../api/library";
import { resolve, type Format, type Spec } from "../form/format";

/** The functions of an expression that take an id. */
const NAMING: Partial<Record<Kind, RegExp>> = {
  skills: /\b((?:ready|using)\(\s*)(["'])(.*?)\2/g,
  buffs: /(?<!event\.)\b((?:has|stacks|my_stacks)\(\s*)(["'])(.*?)\2/g,
};

function renamed(spec: Spec | undefined, value: Json, from: Address, to: string): Json {
  const within = (specOf: (key: string) => Spec | undefined) =>
    isObject(value)
      ? Object.fromEntries(
          Object.entries(value).map(([key, entry]) => [key, renamed(specOf(key), entry, from, to)]),
        )
      : value;
  switch (spec?.widget) {
    case "reference":
      return spec.kind === from.kind && value === from.id
        ? to
        : renamed(spec.inline, value, from, to);
    case "expression": {
      const calls = NAMING[from.kind];
      if (!calls || typeof value !== "string") return value;
      return value.replace(calls, (call, start: string, quote: string, id) => {
        // An expression has no escapes.
        const free = to.includes(quote) ? (quote === '"' ? "'" : '"') : quote;
        return id === from.id ? start + free + to + free : call;
      });
    }
    case "list":
      return Array.isArray(value)
        ? value.map((entry) => renamed(spec.entry, entry, from, to))
        : value;
    case "map":
      return within((key) => spec.known.get(key) ?? spec.entry);
    case "object":
      return within((key) => spec.fields.get(key));
    case "variant":
      return renamed(resolve(spec, objectOf(value)).own, value, from, to);
    default:
      return value;
  }
}

export function withRenamed(
  format: Format,
  kind: Kind,
  definition: Json,
  from: Address,
  to: string,
): JsonObject {
  return objectOf(renamed(format[kind], definition, from, to));
}

/** The other definitions that name it: those that a new id would change. */
export function usersOf(format: Format, library: JsonObject, used: Address): Address[] {
  const quoted = JSON.stringify(used.id).slice(1, -1);
  return KINDS.flatMap((kind) =>
    Object.entries(definitionsOf(library, kind))
      .filter(
        ([id, definition]) =>
          (kind !== used.kind || id !== used.id) && JSON.stringify(definition).includes(quoted),
      )
      .filter(
        ([, definition]) => !sameJson(definition, withRenamed(format, kind, definition, used, "/")),
      )
      .map(([id]) => ({ kind, id })),
  );
}

/** The nearest scenario and character that lead to a definition. An open fight suits a player best. */
export function whereToPlay(
  format: Format,
  library: JsonObject,
  address: Address,
  scenario: string | undefined,
) {
  const reached = [address];
  const nearest = (kind: Kind) => reached.find((each) => each.kind === kind)?.id;
  const scripted = ({ kind, id }: Address) => listOf(getAt(library, [kind, id, "inputs"])).length;
  for (const used of reached) {
    if (nearest("scenarios") !== undefined) break;
    const isNew = (user: Address) =>
      !reached.some(({ kind, id }) => kind === user.kind && id === user.id);
    const users = usersOf(format, library, used).filter(isNew);
    reached.push(...users.sort((a, b) => scripted(a) - scripted(b)));
  }
  return { scenario: scenario ?? nearest("scenarios"), character: nearest("characters") };
}
