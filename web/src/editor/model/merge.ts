/** Combines two sets of changes to one definition. A doubtful case counts as a conflict. */

import { applyPatch, diffArrays, structuredPatch } from "diff";

import { getAt, isObject, sameJson, type Json } from "../../api/json";

const CONFLICT = Symbol();
type Maybe = Json | undefined;

/** If one of these fields differs, a list's entry counts as replaced rather than edited. */
const IDENTITY = [
  "id",
  "name",
  "type",
  "kind",
  "part",
  "on",
  "actor",
  "cast",
  "press",
  "release",
  "move",
];

/** How many fields an edit has left alone; 0 where `edited` is not plausibly an edit of `old`. */
function likeness(old: Json, edited: Json): number {
  if (!isObject(old) || !isObject(edited)) return 0;
  const isKept = (key: string) => sameJson(getAt(old, [key]), getAt(edited, [key]));
  const keys = Object.keys(old);
  const kept = keys.filter(isKept).length;
  return IDENTITY.every(isKept) && 2 * kept >= keys.length ? kept : 0;
}

/** The candidate with the highest score above 0, unless two share that score. */
function clearBest(candidates: number[], score: (candidate: number) => number) {
  const scores = candidates.map(score);
  const best = Math.max(0, ...scores);
  const winners = candidates.filter((_, at) => scores[at] === best);
  return best > 0 && winners.length === 1 ? winners[0] : undefined;
}

/** For each entry of `side`, its index in `base`, or undefined if the entry is new. */
function originsOf(base: Json[], side: Json[]): (number | undefined)[] {
  const origins: (number | undefined)[] = [];
  let next = 0;
  for (const { count, added, removed } of diffArrays(base, side, { comparator: sameJson })) {
    for (let i = 0; i < count; i++) {
      if (!removed) origins.push(added ? undefined : next);
      if (!added) next++;
    }
  }
  const unplaced = () => [...side.keys()].filter((at) => origins[at] === undefined);
  const unclaimed = () => [...base.keys()].filter((from) => !origins.includes(from));
  for (const at of unplaced())
    origins[at] = unclaimed().find((from) => sameJson(base[from], side[at]));

  const [edited, old] = [unplaced(), unclaimed()];
  for (const at of edited) {
    const from = clearBest(old, (each) => likeness(base[each]!, side[at]!));
    if (
      from !== undefined &&
      clearBest(edited, (each) => likeness(base[from]!, side[each]!)) === at
    )
      origins[at] = from;
  }
  return origins;
}

/** Unique labels in the order that both sides' moves, additions and removals give. */
function mergeOrders(base: string[], mine: string[], theirs: string[]) {
  const text = (labels: string[]) => ["start", ...labels, "end", ""].join("\n");
  if (text(theirs) === text(base) || text(theirs) === text(mine)) return mine;
  const patch = structuredPatch("", "", text(base), text(mine), "", "", { context: 1 });
  const merged = applyPatch(text(theirs), patch);
  const labels = merged ? merged.split("\n").slice(1, -2) : undefined;
  return labels && new Set(labels).size === labels.length ? labels : undefined;
}

/** Each entry is followed to where each side has put it, and its contents are merged there. */
function mergeLists(base: Json[], mine: Json[], theirs: Json[]): Json[] | typeof CONFLICT {
  function labelled(side: Json[], origins: (number | undefined)[]): Map<string, Json> {
    const entries = new Map<string, Json>();
    side.forEach((entry, at) => {
      // An entry that both sides have added gets the same label on each.
      let label = origins[at]?.toString() ?? `new ${JSON.stringify(entry)}`;
      while (entries.has(label)) label += " again";
      entries.set(label, entry);
    });
    return entries;
  }
  const old = labelled(base, [...base.keys()]);
  const ours = labelled(mine, originsOf(base, mine));
  const others = labelled(theirs, originsOf(base, theirs));
  const order = mergeOrders([...old.keys()], [...ours.keys()], [...others.keys()]);
  const entries = mergeEntries([...old.keys(), ...ours.keys(), ...others.keys()], (label) =>
    merge(old.get(label), ours.get(label), others.get(label)),
  );
  if (!order || entries === CONFLICT) return CONFLICT;
  const kept = order.filter((label) => entries.has(label));
  return kept.length === entries.size ? kept.map((label) => entries.get(label)!) : CONFLICT;
}

function mergeEntries(keys: string[], mergeAt: (key: string) => Maybe | typeof CONFLICT) {
  const entries = new Map<string, Json>();
  for (const key of new Set(keys)) {
    const merged = mergeAt(key);
    if (merged === CONFLICT) return CONFLICT;
    if (merged !== undefined) entries.set(key, merged);
  }
  return entries;
}

function merge(base: Maybe, mine: Maybe, theirs: Maybe): Maybe | typeof CONFLICT {
  if (sameJson(mine, base)) return theirs;
  if (sameJson(theirs, base) || sameJson(mine, theirs)) return mine;
  const sides = [base, mine, theirs];
  const areLists = Array.isArray(base) && Array.isArray(mine) && Array.isArray(theirs);
  // In a list of numbers, such as a position, an entry's place is its meaning.
  const areVectors =
    areLists &&
    [base, mine, theirs].every(
      (side) => side.length === base.length && side.every((entry) => typeof entry === "number"),
    );
  if (areLists && !areVectors) return mergeLists(base, mine, theirs);
  if (!areVectors && !sides.every(isObject)) return CONFLICT;
  const entries = mergeEntries(
    [theirs, mine].flatMap((side) => Object.keys(side as object)),
    (key) => merge(getAt(base, [key]), getAt(mine, [key]), getAt(theirs, [key])),
  );
  if (entries === CONFLICT) return CONFLICT;
  return areVectors ? [...entries.values()] : Object.fromEntries(entries);
}

/** Both sides' changes to `base`, or nothing where they changed the same thing differently. */
export function mergeChanges(base: Maybe, mine: Json, theirs: Json): Maybe {
  const merged = merge(base, mine, theirs);
  return merged === CONFLICT ? undefined : merged;
}
