// Class names are global, and the pages' style sheets arrive in any order. So a class that starts a
// rule has one sheet, and unless that is in ui/, no other folder may mention it.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { it } from "node:test";

const ROOT = new URL("../../web/src/", import.meta.url);
const files = readdirSync(ROOT, { recursive: true })
  .filter((name) => /\.(css|tsx?)$/.test(name))
  .map((name) => ({ name, text: readFileSync(new URL(name, ROOT), "utf8") }));

const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const folderOf = (name) => name.split("/")[0];
const isSheet = ({ name }) => name.endsWith(".css");

/** Prettier starts each selector on a line of its own. */
const owned = ({ text }) => all(text, /^ *[a-z]*\.([a-z][\w-]*)/gm);

function mentioned(file) {
  if (isSheet(file)) return all(file.text, /\.([a-z][\w-]*)(?=[^;{}/]*\{)/g);
  return all(file.text, /className(?:=|: )("[^"]*"|\{.*\}|`.*`)/g)
    .flatMap((value) => all(value.replace(/\$\{[^"}]*/g, " "), /["`]([^"`]*)["`]/g))
    .flatMap((names) => names.split(/\s+/));
}

function collisions(sources) {
  const clashes = (sheet, other) =>
    (isSheet(other) ? owned(other) : []).concat(
      ["ui", folderOf(other.name)].includes(folderOf(sheet.name)) ? [] : mentioned(other),
    );
  return sources
    .filter(isSheet)
    .flatMap((sheet) =>
      sources
        .filter((other) => other !== sheet)
        .flatMap((other) =>
          [...new Set(clashes(sheet, other))]
            .filter((name) => owned(sheet).includes(name))
            .map((name) => `.${name} of ${sheet.name} is also in ${other.name}`),
        ),
    );
}

it("no class of one style sheet reaches into another part of the viewer", () => {
  assert.deepEqual(collisions(files), []);
  const intruder = { name: "studies/New.tsx", text: '<i className="row lane" />' };
  assert.deepEqual(collisions([...files, intruder]), [
    ".lane of editor/tracks/tracks.css is also in studies/New.tsx",
  ]);
});
