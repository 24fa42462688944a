// Gives the example, benchmark and worked-case fights to each build of fights.c that is named, and
// compares what they print with one another and with the optimised program.
import { execFileSync } from "node:child_process";
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";

const PROGRAM = "build/optimised/spar";
const INPUT = "build/determinism/fights.bin";
const PACK = "build/determinism/pack.json";
const TRAINED = ["round_one", "oru_vs_nym"];

const output = (command, args, options) =>
  execFileSync(command, args, { encoding: "utf8", maxBuffer: 1 << 28, ...options });

const found = (...args) => output("find", args).split("\n").filter(Boolean).sort();

function encode(value) {
  const head = (type, number) => [Buffer.from(type), Buffer.from(Float64Array.of(number).buffer)];
  if (value === null) return head("z", 0);
  if (typeof value === "number") return head("n", value);
  if (typeof value === "boolean") return head("b", Number(value));
  if (typeof value === "string")
    return [...head("s", Buffer.byteLength(value)), Buffer.from(value)];
  if (Array.isArray(value)) return [...head("a", value.length), ...value.flatMap(encode)];
  const entries = Object.entries(value);
  return [...head("o", entries.length), ...entries.flat().flatMap(encode)];
}

function fightsOf(file, pack) {
  writeFileSync(PACK, JSON.stringify(pack));
  return Object.keys(pack.scenarios ?? {}).map((scenario) => {
    const { hash } = JSON.parse(output(PROGRAM, ["run", PACK, "--scenario", scenario, "--json"]));
    const trains = TRAINED.includes(scenario) && { trains: true };
    return { name: `${file} ${scenario}`, pack, scenario, hash, ...trains };
  });
}

function linesOf(program) {
  const runner = program.endsWith("aarch64")
    ? ["qemu-aarch64"]
    : program.endsWith("wasm32")
      ? [
          "node",
          "--no-warnings",
          "--experimental-wasi-unstable-preview1",
          "tests/determinism/wasi.mjs",
        ]
      : [];
  const [command, ...args] = [...runner, program];
  const input = openSync(INPUT, "r");
  const lines = output(command, args, { stdio: [input, "pipe", "inherit"] }).split("\n");
  closeSync(input);
  return lines;
}

const fights = [
  ...found("examples", "tests", "-name", "pack.yaml", "-o", "-name", "fights.json").flatMap(
    (file) => fightsOf(file, JSON.parse(output(PROGRAM, ["import", file]))),
  ),
  ...found("tests/cases", "-name", "*.json").flatMap((file) =>
    fightsOf(file, JSON.parse(readFileSync(file, "utf8")).pack ?? {}),
  ),
];
const give = (input) => writeFileSync(INPUT, Buffer.concat(input.flatMap(encode)));
const programs = process.argv.slice(2);

// Every build goes on from the exports that the first one made.
give(fights);
const first = linesOf(programs[0]);
give(fights.map((fight, index) => ({ ...fight, export: first[index].split(" ")[2] })));

for (const program of programs) {
  const lines = linesOf(program);
  const differing = fights.filter(
    ({ hash }, index) =>
      lines[index] !== `${first[index]} ${hash}` || !lines[index].startsWith(hash),
  );
  console.log(`${program}: ${fights.length - differing.length} of ${fights.length} fights agree`);
  for (const { name } of differing) console.log(`  differs: ${name}`);
  if (differing.length > 0) process.exitCode = 1;
}
