// "Combine both", as docs/editor.md describes it under "Keeping work".
import { expect, test } from "vitest";
import { mergeChanges } from "../../web/src/editor/model/merge";
import { forSeeds } from "./random.mjs";

test("edits of different fields combine, and a removal is an edit", () => {
  const base = { startup: 6, recovery: 12, cost: { mana: 5 }, range: 2 };
  const mine = { startup: 8, recovery: 12, cost: { mana: 5, hp: 1 } };
  const theirs = { ...base, recovery: 20, cost: { mana: 7 } };
  expect(mergeChanges(base, mine, theirs)).toEqual({
    startup: 8,
    recovery: 20,
    cost: { mana: 7, hp: 1 },
  });
});

test("two edits of one field clash, unless they agree", () => {
  expect(mergeChanges({ a: 1 }, { a: 2 }, { a: 3 })).toBeUndefined();
  expect(mergeChanges({ a: 1 }, {}, { a: 3 })).toBeUndefined();
  expect(mergeChanges({}, { a: 2 }, { a: 3 })).toBeUndefined();
  expect(mergeChanges({ a: 1 }, { a: 2, b: 1 }, { a: 2 })).toEqual({ a: 2, b: 1 });
});

test("a position combines axis by axis", () => {
  expect(mergeChanges([0, 0, 1], [1, 0, 1], [0, 0, 0])).toEqual([1, 0, 0]);
  expect(mergeChanges([0, 0, 1], [1, 0, 1], [2, 0, 1])).toBeUndefined();
});

test("a field named like one of Object's own is a field like any other", () => {
  const [mine, theirs] = ['{"constructor": 1}', '{"__proto__": 2}'].map((text) => JSON.parse(text));
  expect(JSON.stringify(mergeChanges({}, mine, theirs))).toBe('{"__proto__":2,"constructor":1}');
});

const [heal, rush, cut, heavy] = ["second_wind", "shield_rush", "slash", "overhead"].map(
  (cast) => ({
    cast,
  }),
);
const walk = { move: "toward_target" };
const near = (entry) => ({ ...entry, when: "distance < 2" });
const aimed = (entry) => ({ ...entry, aim: [0, 0, 1] });

test.each([
  [
    "an edit follows the entry that the other side moved",
    [heal, near(rush), cut, walk],
    [heal, cut, rush, walk],
    [heal, cut, near(rush), walk],
  ],
  [
    "both sides edit an entry that one moved",
    [near(heal), rush, cut, walk],
    [cut, rush, aimed(heal), walk],
    [cut, rush, near(aimed(heal)), walk],
  ],
  [
    "one side adds and the other removes",
    [heavy, heal, rush, cut, walk],
    [heal, rush, cut],
    [heavy, heal, rush, cut],
  ],
  [
    "both sides add the same entry",
    [heavy, heal, near(rush), cut, walk],
    [heavy, heal, rush, cut, walk],
    [heavy, heal, near(rush), cut, walk],
  ],
  ["an edited entry was replaced", [heal, near(rush), cut, walk], [heal, heavy, cut, walk], null],
  ["an edited entry was removed", [heal, near(rush), cut, walk], [heal, cut, walk], null],
  ["both sides move one entry", [rush, heal, cut, walk], [heal, cut, rush, walk], null],
])("in a list, %s", (_, mine, theirs, both) => {
  const base = [heal, rush, cut, walk];
  expect(mergeChanges(base, mine, theirs) ?? null).toEqual(both);
  expect(mergeChanges(base, theirs, mine) ?? null).toEqual(both);
});

/** Edits a list of named entries at random, and notes what it did. */
function editList(random, base, side) {
  const list = [...base];
  for (let step = random.between(1, 3); step > 0 && list.length > 0; step--) {
    const [at, to] = [0, 0].map(() => random.between(0, list.length - 1));
    random.pick([
      () => (list[at] = { ...list[at], [random.pick(["x", "y"])]: side }),
      () => list.splice(at, 1),
      () => list.splice(at, 0, { name: `${side} ${step}`, x: 0, y: 0, z: 0 }),
      () => list.splice(to, 0, ...list.splice(at, 1)),
    ])();
  }
  return list;
}

test("a merge that succeeds loses no edit, move, addition or removal of either side", async () => {
  let combined = 0;
  await forSeeds(3000, (random) => {
    const base = random.list(2, 7, (i) => ({ name: `entry ${i}`, x: 0, y: 0, z: 0 }));
    const sides = ["mine", "theirs"].map((side) => editList(random, base, side));
    const merged = mergeChanges(base, ...sides);
    if (!merged) return;
    combined++;
    const place = (list, { name }) => list.findIndex((entry) => entry.name === name);
    const find = (list, entry) => list[place(list, entry)];
    const story = JSON.stringify([...sides, merged].map((list) => list.map(({ name }) => name)));
    for (const side of sides) {
      for (const entry of base)
        if (!find(side, entry)) expect(find(merged, entry), story).toBeUndefined();
      for (const entry of side) {
        const old = find(base, entry);
        const changes = Object.entries(entry).filter(([key, value]) => old?.[key] !== value);
        if (changes.length > 0)
          expect(find(merged, entry), story).toMatchObject(Object.fromEntries(changes));
      }
    }
    // Where only one side has changed the order, that order stands.
    const kept = base.filter((entry) => find(merged, entry));
    const orderIn = (list) =>
      String([...kept].sort((a, b) => place(list, a) - place(list, b)).map(({ name }) => name));
    const moved = sides.map(orderIn).filter((order) => order !== orderIn(base));
    if (moved.length < 2) expect(orderIn(merged), story).toBe(moved[0] ?? orderIn(base));
    const untouched = base.filter((entry) => sides.every((side) => side.includes(entry)));
    expect(merged, story).toEqual(expect.arrayContaining(untouched));
  });
  expect(combined).toBeGreaterThan(1000);
});
