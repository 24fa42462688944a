// The real binary, serving on a free port from a data folder of its own.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const PROGRAM = fileURLToPath(new URL("../../../build/spar", import.meta.url));
const RELEASES = new URL("../../service/releases/", import.meta.url);

export class Service {
  url;
  #data = mkdtempSync(join(tmpdir(), "spar-browser-"));
  #process;

  /** With a `release`, it starts from a copy of the data that that release stored. */
  constructor({ token, limits, release } = {}) {
    this.token = token;
    this.limits = limits;
    if (release) copyFileSync(new URL(`${release}/spar.db`, RELEASES), join(this.#data, "spar.db"));
  }

  /** After a `stop`, it comes back on the same port with the same data. */
  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("SPAR_"));
    this.#process = spawn(PROGRAM, ["serve", "--port", port, "--data", this.#data], {
      env: { ...Object.fromEntries(inherited), SPAR_TOKEN: this.token, SPAR_LIMITS: this.limits },
    });
    let log = "";
    this.#process.stderr.on("data", (text) => (log = (log + text).slice(-2000)));
    for await (const line of createInterface(this.#process.stdout)) {
      this.url = /^listening on (\S+)/.exec(line)?.[1];
      if (this.url) return this;
    }
    throw new Error(`spar serve did not start:\n${log}`);
  }

  async stop(signal = "SIGTERM") {
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }

  /** The service does nothing, and closes nothing, while `meanwhile` runs. */
  async stall(meanwhile) {
    this.#process.kill("SIGSTOP");
    try {
      await meanwhile();
    } finally {
      this.#process.kill("SIGCONT");
    }
  }

  /** It comes back on the same port with a new data folder, which `prepare` has filled. */
  async restartOnOtherData(prepare) {
    const other = await new Service().start();
    await prepare(other).finally(() => other.stop());
    await this.remove();
    this.#data = other.#data;
    await this.start();
  }

  async remove() {
    await this.stop();
    rmSync(this.#data, { recursive: true });
  }

  /** A request that must succeed, as a tool would make it. Gives the reply's JSON. */
  async call(method, path, body) {
    const text = await this.#text(method, path, body);
    return text ? JSON.parse(text) : undefined;
  }

  async events(simulation) {
    const lines = await this.#text("GET", `/v1/simulations/${simulation}/events`);
    return lines.split("\n").filter(Boolean).map(JSON.parse);
  }

  async #text(method, path, body) {
    const response = await fetch(this.url + path, {
      method,
      headers: {
        // A kept connection would not outlive a restart.
        Connection: "close",
        "Content-Type": "application/json",
        ...(this.token && { Authorization: `Bearer ${this.token}` }),
      },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    assert.ok(response.ok, `${method} ${path}: ${response.status} ${text}`);
    return text;
  }
}
