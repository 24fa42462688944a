/** Which definitions name which, found by the format's own description of its fields. */

import {
  getAt,
  isObject,
  listOf,
  objectOf,
  sameJson,
  setAt,
  without,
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

/** The kinds that lie between a clip and a character that plays it. */
const CARRIERS: Kind[] = ["skills", "buffs", "projectiles", "areas"];

/** No id holds a slash. */
const NO_ID = "/";

export interface Renaming {
  from: Address;
  to: string;
  /** For a clip: itself, and every definition through which a character may come to play it. */
  playedThrough?: Address[];
}

/** A model finds a clip's animation by the clip's id, unless the character's `display.animations`
 * names one. So a character whose model plays the clip must now name the old id there. */
function withAnimation(character: Json, { from, to }: Renaming, playsClip: () => boolean): Json {
  const path = ["display", "animations"];
  const named = getAt(character, [...path, from.id]);
  const wearsModel = getAt(character, ["display", "model"]) !== undefined;
  if (named === undefined && !(wearsModel && playsClip())) return character;
  const animation = named ?? from.id;
  const animations = {
    ...without(getAt(character, path), [from.id, to]),
    ...(animation !== to && { [to]: animation }),
  };
  return setAt(character, path, Object.keys(animations).length > 0 ? animations : undefined);
}

function renamed(spec: Spec | undefined, value: Json, renaming: Renaming): Json {
  const { from, to } = renaming;
  const within = (specOf: (key: string) => Spec | undefined) =>
    isObject(value)
      ? Object.fromEntries(
          Object.entries(value).map(([key, entry]) => [key, renamed(specOf(key), entry, renaming)]),
        )
      : value;
  switch (spec?.widget) {
    case "reference":
      return spec.kind === from.kind && value === from.id
        ? to
        : renamed(spec.inline, value, renaming);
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
        ? value.map((entry) => renamed(spec.entry, entry, renaming))
        : value;
    case "map":
      return within((key) => spec.known.get(key) ?? spec.entry);
    case "object": {
      const object = within((key) => spec.fields.get(key));
      if (from.kind !== "clips" || spec.fields.get("display")?.widget !== "display") return object;
      const names = (used: Address) =>
        !sameJson(value, renamed(spec, value, { from: used, to: NO_ID }));
      return withAnimation(object, renaming, () => renaming.playedThrough?.some(names) ?? false);
    }
    case "variant":
      return renamed(resolve(spec, objectOf(value)).own, value, renaming);
    default:
      return value;
  }
}

export function withRenamed(
  format: Format,
  kind: Kind,
  definition: Json,
  renaming: Renaming,
): JsonObject {
  return objectOf(renamed(format[kind], definition, renaming));
}

/** The other definitions that a renaming changes. */
export function changedBy(format: Format, library: JsonObject, renaming: Renaming): Address[] {
  const { from, playedThrough = [from] } = renaming;
  const quoted = playedThrough.map(({ id }) => JSON.stringify(id).slice(1, -1));
  function changes(kind: Kind, definition: Json) {
    const text = JSON.stringify(definition);
    return (
      quoted.some((id) => text.includes(id)) &&
      !sameJson(definition, withRenamed(format, kind, definition, renaming))
    );
  }
  return KINDS.flatMap((kind) =>
    Object.entries(definitionsOf(library, kind))
      .filter(
        ([id, definition]) => (kind !== from.kind || id !== from.id) && changes(kind, definition),
      )
      .map(([id]) => ({ kind, id })),
  );
}

/** The other definitions that name it. */
export function usersOf(format: Format, library: JsonObject, used: Address): Address[] {
  return changedBy(format, library, { from: used, to: NO_ID });
}

const isAmong = (addresses: Address[], { kind, id }: Address) =>
  addresses.some((each) => each.kind === kind && each.id === id);

export function renamingOf(
  format: Format,
  library: JsonObject,
  from: Address,
  to = NO_ID,
): Renaming {
  if (from.kind !== "clips") return { from, to };
  const playedThrough = [from];
  for (const used of playedThrough) {
    const users = usersOf(format, library, used).filter(({ kind }) => CARRIERS.includes(kind));
    playedThrough.push(...users.filter((user) => !isAmong(playedThrough, user)));
  }
  return { from, to, playedThrough };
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
    const users = usersOf(format, library, used).filter((user) => !isAmong(reached, user));
    reached.push(...users.sort((a, b) => scripted(a) - scripted(b)));
  }
  return { scenario: scenario ?? nearest("scenarios"), character: nearest("characters") };
}
