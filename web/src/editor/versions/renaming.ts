/** Puts a definition's new id at the places where the service has found the old one. */

import {
  fromPointer,
  getAt,
  listOf,
  objectOf,
  setAt,
  toPointer,
  without,
  type Json,
  type JsonObject,
} from "../../api/json";
import type { Kind } from "../../api/kinds";
import { fetchLibrary, type Address } from "../../api/library";
import {
  addressOf,
  fetchReferences,
  groupBy,
  holdersOf,
  leadingTo,
  pointerTo,
  type Reference,
} from "../../api/references";

interface Renaming {
  from: Address;
  /** The definition has its old id as a tag too, so `has` and `using` go on finding it by that. */
  keepsTag: boolean;
  /** For a clip: pointers to it, and to each definition through which a character may play it. */
  playedThrough: Set<string>;
  /** The other definitions of the library that change. */
  users: Address[];
}

type Plan = Omit<Renaming, "users">;

const namesIt = ({ to, or_tag }: Reference, { from, keepsTag }: Plan) =>
  to === pointerTo(from) && !(or_tag && keepsTag);

/** The characters around a reference whose model plays the renamed clip, as paths into `pack`. */
function wearersAround(pack: Json, reference: Reference, plan: Plan): string[][] {
  const path = fromPointer(reference.pointer);
  if (reference.in_key) return namesIt(reference, plan) ? [path.slice(0, -3)] : [];
  if (!plan.playedThrough.has(reference.to)) return [];
  return path
    .map((_, length) => path.slice(0, length))
    .filter((at) => (at.length === 2 ? at[0] === "characters" : at.at(-1) === "character"))
    .filter((at) => getAt(pack, [...at, "display", "model"]) !== undefined);
}

export async function planRenaming(from: Address, stored: Json | undefined): Promise<Renaming> {
  const isClip = from.kind === "clips";
  const references = await fetchReferences(isClip ? {} : { to: pointerTo(from), in_bots: true });
  const library = isClip ? await fetchLibrary() : {};
  const carriers = (users: Address[]) => users.filter(({ kind }) => kind !== "characters");
  const plan = {
    from,
    keepsTag: listOf(getAt(stored, ["tags"])).includes(from.id),
    playedThrough: new Set(isClip ? leadingTo(references, from, carriers).map(pointerTo) : []),
  };
  const changing = references.filter(
    (each) => namesIt(each, plan) || wearersAround(library, each, plan).length > 0,
  );
  return { ...plan, users: holdersOf(changing, from) };
}

/** An expression has no escapes, so the new id stands in whichever quotes it does not hold. */
function withName(expression: string, column: number, from: string, to: string): string {
  const characters = [...expression];
  const quote = [characters[column - 1]!, '"', "'"].find((each) => !to.includes(each));
  if (!quote) throw new Error("An expression names it, so its id cannot hold both ' and \".");
  characters.splice(column - 1, [...from].length + 2, quote + to + quote);
  return characters.join("");
}

/** A model finds a clip's animation by the clip's id, unless the character's `display.animations`
 * names one. So a character whose model plays the clip must now name the old id there. */
function withAnimation(pack: Json, character: string[], from: string, to: string): Json {
  const path = [...character, "display", "animations"];
  const animation = getAt(pack, [...path, from]) ?? from;
  const animations = {
    ...without(getAt(pack, path), [from, to]),
    ...(animation !== to && { [to]: animation }),
  };
  return setAt(pack, path, Object.keys(animations).length > 0 ? animations : undefined);
}

/** `pack` holds one definition, and `references` are all of its own. */
function withRenamed(pack: Json, references: Reference[], plan: Plan, to: string): Json {
  const from = plan.from.id;
  const wearers = references.flatMap((each) => wearersAround(pack, each, plan)).map(toPointer);
  // Later names in an expression go first, so that the columns of earlier ones still hold.
  const places = references
    .filter((each) => namesIt(each, plan) && !each.in_key)
    .sort((a, b) => (b.column ?? 0) - (a.column ?? 0));
  for (const { pointer, column, after_colon } of places) {
    const path = fromPointer(pointer);
    const old = getAt(pack, path) as string;
    const start = after_colon ? old.slice(0, old.indexOf(":") + 1) : "";
    pack = setAt(pack, path, column ? withName(old, column, from, to) : start + to);
  }
  for (const wearer of new Set(wearers)) pack = withAnimation(pack, fromPointer(wearer), from, to);
  return pack;
}

export type Version = readonly [kind: Kind, definition: JsonObject];

/** Has the service read all `versions` at once, and gives a function that renames in any of them. */
export async function renamerOf(plan: Plan, to: string, versions: Version[]) {
  const quoted = [pointerTo(plan.from), ...plan.playedThrough].map((pointer) =>
    JSON.stringify(addressOf(pointer).id).slice(1, -1),
  );
  // Several versions may be of one definition, so each gets a number for an id.
  const numbered = new Map<string, Address>();
  const pack: Record<string, Record<string, JsonObject>> = {};
  for (const [kind, definition] of versions) {
    const text = JSON.stringify([kind, definition]);
    if (numbered.has(text) || !quoted.some((id) => text.includes(id))) continue;
    (pack[kind] ??= {})[numbered.size] = definition;
    numbered.set(text, { kind, id: String(numbered.size) });
  }
  const references = await fetchReferences({ pack, library: false, in_bots: true });
  const byHolder = groupBy(references, ({ pointer }) => addressOf(pointer).id);
  const renamed = new Map<string, JsonObject>();
  for (const [text, { kind, id }] of numbered) {
    const alone = { [kind]: { [id]: pack[kind]![id]! } };
    const result = withRenamed(alone, byHolder.get(id) ?? [], plan, to);
    renamed.set(text, objectOf(getAt(result, [kind, id])));
  }
  return (...version: Version) => renamed.get(JSON.stringify(version)) ?? version[1];
}
