// The archive from `make dist`, unpacked and used outside the checkout.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, test } from "node:test";

const folder = mkdtempSync(join(tmpdir(), "spar-archive-"));
after(() => rmSync(folder, { recursive: true }));

const shell = (command) =>
  execSync(command, {
    cwd: folder,
    encoding: "utf8",
    env: { PATH: process.env.PATH, PKG_CONFIG_PATH: join(folder, "lib/pkgconfig") },
  });

const version = execSync("build/spar --version", { encoding: "utf8" }).trim().split(" ")[1];
shell(
  `tar --strip-components=1 -xf "${resolve("build")}/spar-${version}-linux-$(uname -m).tar.gz"`,
);

// The other tests run the plain build, so this one holds the optimised program to it.
test("the program balances the examples as the plain build does", () => {
  const contests = { starter: "skirmish", moba: "river_fight", fighter: "round_one" };
  for (const [example, scenario] of Object.entries(contests)) {
    const study = `balance share/spar/examples/${example} --scenario ${scenario} --runs 200 --json`;
    const result = JSON.parse(shell(`bin/spar ${study}`));
    assert.equal(result.runs, 200);
    assert.deepEqual(result, JSON.parse(shell(`"${resolve("build/release/spar")}" ${study}`)));
  }
});

test("both libraries export the header's functions and nothing else", () => {
  const header = readFileSync(join(folder, "include/spar/spar.h"), "utf8");
  const declared = [...new Set(header.match(/\bspar_\w+(?=\()/g))].sort();
  const exported = (library) => shell(`nm --defined-only ${library}`).match(/(?<= [^A] )\S+$/gm);
  assert.deepEqual(exported("--extern-only lib/libspar.a").sort(), declared);
  const versioned = exported("--dynamic lib/libspar.so").map((name) => name.split("@@SPAR_"));
  assert.deepEqual(versioned.map(([name, release]) => release && name).sort(), declared);
});

test("the viewer's packages keep their notices", () => {
  const notices = readFileSync(join(folder, "share/spar/third-party-notices.txt"), "utf8");
  const { dependencies } = JSON.parse(readFileSync("web/package.json", "utf8"));
  for (const name of Object.keys(dependencies)) assert.ok(notices.includes(`= ${name}: `), name);
});

test("every link of the manual leads somewhere", () => {
  const prose = (page) => readFileSync(page, "utf8").replace(/```.*?```/gs, "");
  const anchors = (page) =>
    prose(page)
      .match(/(?<=^#+ ).*/gm)
      .map((title) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
  const docs = join(folder, "share/spar/docs");
  for (const name of ["../README.md", ...readdirSync(docs).filter((n) => n.endsWith(".md"))]) {
    const page = join(docs, name);
    for (const [link, file, anchor] of prose(page).matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      assert.ok(existsSync(target) && (!anchor || anchors(target).includes(anchor)), name + link);
    }
  }
});

test("a game builds with pkg-config, shared and static", () => {
  assert.equal(shell("pkg-config --modversion spar").trim(), version);
  const compile = "cc share/spar/examples/embed/rollback.c $(pkg-config --cflags spar)";
  shell(`${compile} $(pkg-config --libs spar) -Wl,-rpath,"$PWD/lib" -o shared`);
  shell(`${compile} $(pkg-config --libs --static spar) -static -o static`);
  shell(`${compile} $(pkg-config --libs-only-L spar) -l:libspar.a -ljansson -lyaml -lm -o mixed`);
  const run = (program) => shell(`./${program} share/spar/examples/embed/ring.yaml`);
  assert.notEqual(run("shared"), "");
  assert.equal(run("static"), run("shared"));
  assert.equal(run("mixed"), run("shared"));
});
