// The JSON view's text: how a definition is written, and how typed text is read.
import { expect, test } from "vitest";
import { formatJson, fromPointer, getAt, setAt, toPointer } from "../../web/src/api/json";
import { rangeOf, readText } from "../../web/src/editor/json/reading";
import { forSeeds } from "./random.mjs";

const TEXTS = ["", "a/b~1", "旋风斩", 'say "[\n  1,\n  2\n]"', "back\\", "a,  b", "constructor"];

function randomValue(random, depth) {
  const kinds = [
    () => random.pick(TEXTS),
    () => random.between(-999, 999) / 8,
    () => random.pick([true, false, null]),
    () => random.list(0, 4, () => randomValue(random, depth - 1)),
    () => randomObject(random, depth - 1),
  ];
  return random.pick(depth > 0 ? kinds : kinds.slice(0, 3))();
}

const randomObject = (random, depth) =>
  Object.fromEntries(random.list(0, 4, () => [random.pick(TEXTS), randomValue(random, depth)]));

test("a short list of plain values is written on one line", () => {
  const long = ["a".repeat(30), "b".repeat(30)];
  expect(formatJson({ offset: [0, 1.1, -1], long, items: [{}] })).toBe(`{
  "offset": [0, 1.1, -1],
  "long": [
    "${long[0]}",
    "${long[1]}"
  ],
  "items": [
    {}
  ]
}`);
});

test("what is written reads back as the same definition", () =>
  forSeeds(300, (random) => {
    const value = randomObject(random, 3);
    expect(readText(formatJson(value))).toEqual({ value });
  }));

test.each([
  ['{"frames": 9, "frames": 12}', "“frames” is given twice.", '"frames": 12'],
  ['{"a": [{"b": 1, "\\u0062": 2}]}', "“b” is given twice.", '"\\u0062": 2'],
  ['{"meta": 9223372036854775808}', /too large to keep exactly/, "9223372036854775808"],
  ['{"meta": 1e999}', /too large to keep exactly/, "1e999"],
  ['{"frames": nine}', "This is not valid JSON.", "nine"],
  ["[]", /is an object/, ""],
  ["", "This is not valid JSON.", ""],
])("%s is refused at its fault", (text, message, marked) => {
  const { fault, range } = readText(text);
  expect(fault).toMatch(message);
  expect(text.slice(range.from, range.to)).toBe(marked);
});

test("a problem is marked at its field, or at the nearest one that is there", () => {
  const text = formatJson({ markers: { "a/b": 3 }, timeline: [{ frame: 1 }, { damage: "2 +" }] });
  const marked = (pointer) => {
    const { from, to } = rangeOf(text, fromPointer(pointer));
    return text.slice(from, to);
  };
  expect(marked("/timeline/1/damage")).toBe('"damage": "2 +"');
  expect(marked("/markers/a~1b")).toBe('"a/b": 3');
  expect(marked("/markers/missing")).toBe('"markers": {');
  expect(marked("/timeline/7/damage")).toBe('"timeline": [');
  expect(marked("/timeline/1/damage/0")).toBe('"damage": "2 +"');
});

test("a value that is set is found at its pointer, and the original stays as it was", () =>
  forSeeds(300, (random) => {
    const value = randomObject(random, 0);
    const text = JSON.stringify(value);
    const path = random.list(1, 3, () => random.pick(TEXTS));
    const changed = setAt(value, path, "new");
    expect(getAt(changed, fromPointer(toPointer(path)))).toBe("new");
    expect(getAt(setAt(changed, path, undefined), path)).toBeUndefined();
    expect(JSON.stringify(value)).toBe(text);
  }));
