import { getAt, isObject, sameJson, type Json } from "../../api/json";

const CLASH = Symbol();
type Maybe = Json | undefined;

function merge(base: Maybe, mine: Maybe, theirs: Maybe): Maybe | typeof CLASH {
  if (sameJson(mine, base)) return theirs;
  if (sameJson(theirs, base) || sameJson(mine, theirs)) return mine;
  const sides = [base, mine, theirs];
  const lists = sides.every(
    (side) => Array.isArray(side) && side.length === (base as Json[]).length,
  );
  if (!lists && !sides.every(isObject)) return CLASH;
  const keys = new Set([theirs, mine].flatMap((side) => Object.keys(side as object)));
  const entries: [string, Json][] = [];
  for (const key of keys) {
    const merged = merge(getAt(base, [key]), getAt(mine, [key]), getAt(theirs, [key]));
    if (merged === CLASH) return CLASH;
    if (merged !== undefined) entries.push([key, merged]);
  }
  return lists ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}

/** Both sides' changes to `base`, or nothing where they changed the same thing differently. */
export function mergeChanges(base: Maybe, mine: Json, theirs: Json): Maybe {
  const merged = merge(base, mine, theirs);
  return merged === CLASH ? undefined : merged;
}
