// The manual's links, and the names that its page of terms gives.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PAGES = ["README.md", "CHANGELOG.md"].concat(
  readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join("docs", name)),
);

const read = (page) => readFileSync(join(ROOT, page), "utf8");
const prose = (page) => read(page).replace(/^```[^]*?^```/gm, "");

// GitHub's rule: lower case, no punctuation, and a hyphen for each space.
function anchorsOf(page) {
  return [...prose(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

test("every link leads to a file and a heading", () => {
  const links = PAGES.flatMap((page) =>
    [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(
      ([link, file, anchor]) => ({
        link: `${page}: ${link}`,
        target: file ? join(dirname(page), file) : page,
        anchor,
      }),
    ),
  );
  const broken = links.filter(
    ({ target, anchor }) =>
      !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(broken.map(({ link }) => link)).toEqual([]);
});

test("the README leads to every page", () => {
  expect(PAGES.slice(1).filter((page) => !read("README.md").includes(`(${page}`))).toEqual([]);
});

test("every name on the page of terms is one that a reference knows", () => {
  const references = ["pack-reference", "expressions", "motion", "embedding"]
    .map((name) => read(`docs/${name}.md`))
    .join("\n");
  const known = new Set(references.match(/\w+/g));
  const names = read("docs/terms.md")
    .match(/`[^`]+`/g)
    .flatMap((code) => code.match(/[a-z_]+/g) ?? []);
  expect(names.length).toBeGreaterThan(50);
  expect(names.filter((name) => !known.has(name))).toEqual([]);
});
