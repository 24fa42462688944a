// The archive from `make dist`, unpacked and used outside the checkout.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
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

test("the program balances an example", () => {
  const command = "bin/spar balance share/spar/examples/starter --scenario duel --runs 200 --json";
  assert.equal(JSON.parse(shell(command)).runs, 200);
});

test("both libraries export the header's functions and nothing else", () => {
  const header = readFileSync(join(folder, "include/spar/spar.h"), "utf8");
  const declared = [...new Set(header.match(/\bspar_\w+(?=\()/g))].sort();
  for (const library of ["--extern-only lib/libspar.a", "--dynamic lib/libspar.so"])
    assert.deepEqual(
      shell(`nm --defined-only ${library}`)
        .match(/(?<= \w )\S+$/gm)
        .sort(),
      declared,
    );
});

test("a game builds with pkg-config, shared and static", () => {
  assert.equal(shell("pkg-config --modversion spar").trim(), version);
  const compile = "cc share/spar/examples/embed/rollback.c $(pkg-config --cflags spar)";
  shell(`${compile} $(pkg-config --libs spar) -Wl,-rpath,"$PWD/lib" -o shared`);
  shell(`${compile} $(pkg-config --libs --static spar) -static -o static`);
  const run = (program) => shell(`./${program} share/spar/examples/embed/ring.yaml`);
  assert.notEqual(run("shared"), "");
  assert.equal(run("static"), run("shared"));
});
