// The service against its OpenAPI document: every operation is called, and every reply and message
// must fit the document, with no member that it leaves out. tests/service/routes_test.c holds the
// document to the service's routes.
import assert from "node:assert/strict";
import { on } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, before, describe, it } from "node:test";
import { Service } from "./support/service.mjs";

const require = createRequire(new URL("../../web/package.json", import.meta.url));
const Ajv = require("ajv/dist/2020");
const WebSocket = require("ws");
const createClient = require("openapi-fetch").default;

const document = JSON.parse(readFileSync(new URL("../../build/openapi.json", import.meta.url)));
const named = (name) => ({ $ref: `#/components/schemas/${name}` });

/** A copy in which objects allow only the members that they list. */
function closed(schema, isPart = false) {
  if (typeof schema !== "object") return schema;
  const copy = { ...schema };
  if (copy.$ref)
    copy.$ref = copy.$ref.replace("#/components/schemas/", isPart ? "part:" : "whole:");
  if (copy.items) copy.items = closed(copy.items);
  if (copy.additionalProperties) copy.additionalProperties = closed(copy.additionalProperties);
  if (copy.allOf) copy.allOf = copy.allOf.map((part) => closed(part, true));
  for (const choice of ["oneOf", "anyOf"])
    if (copy[choice]) copy[choice] = copy[choice].map((option) => closed(option, isPart));
  if (copy.properties)
    copy.properties = Object.fromEntries(
      Object.entries(copy.properties).map(([name, member]) => [name, closed(member)]),
    );
  if (!isPart && (copy.properties || copy.allOf)) copy.unevaluatedProperties = false;
  return copy;
}

const ajv = new Ajv({ strict: false, validateFormats: false });
for (const [name, schema] of Object.entries(document.components.schemas)) {
  ajv.addSchema(closed(schema), `whole:${name}`);
  ajv.addSchema(closed(schema, true), `part:${name}`);
}

function check(schema, value, what) {
  const fits = schema.$ref ? ajv.getSchema(closed(schema).$ref) : ajv.compile(closed(schema));
  assert.ok(fits(value), `${what}: ${JSON.stringify(fits.errors)}`);
}

describe("the OpenAPI document", () => {
  const service = new Service({ token: "secret" });
  const called = new Set();
  const heard = new Set();
  let client;

  async function checkReply({ request, response, schemaPath }) {
    const operation = document.paths[schemaPath][request.method.toLowerCase()];
    const what = `${request.method} ${request.url} ${response.status}`;
    const { content } = response.ok
      ? (operation.responses[response.status] ?? assert.fail(`${what} is not described`))
      : document.components.responses.Problem;
    const type = response.headers.get("Content-Type")?.split(";")[0];
    assert.equal(type, content && Object.keys(content)[0], what);
    if (type?.endsWith("json")) check(content[type].schema, await response.clone().json(), what);
    for (const header of Object.keys(operation.responses[response.status]?.headers ?? {}))
      assert.ok(response.headers.has(header), `${what} has no ${header}`);
    if (response.ok) called.add(operation.operationId);
  }

  async function checkRequest({ request, schemaPath }) {
    const { requestBody } = document.paths[schemaPath][request.method.toLowerCase()];
    const schema = requestBody?.content["application/json"]?.schema;
    if (schema) check(schema, await request.clone().json(), request.url);
  }

  /** `path` has the values of the route's placeholders. */
  async function call(method, route, { path, query, status, ...options } = {}) {
    const { data, error, response } = await client[method](route, {
      params: { path, query },
      ...options,
    });
    assert.ok(status ? response.status === status : response.ok, JSON.stringify(error));
    return data;
  }

  function open(route, path, schema) {
    const socket = new WebSocket(service.url.replace("http", "ws") + path, {
      headers: { Authorization: "Bearer secret" },
    });
    const messages = on(socket, "message");
    called.add(document.paths[route].get.operationId);
    return {
      send(command) {
        check(named("StreamCommand"), command, command.type);
        socket.send(JSON.stringify(command));
      },
      async until(type) {
        for (;;) {
          const message = JSON.parse((await messages.next()).value[0]);
          check(named(schema), message, message.type);
          heard.add(`${schema} ${message.type}`);
          if (message.type === type) return message;
        }
      },
      close: () => socket.close(),
    };
  }

  let feed;
  before(async () => {
    await service.start();
    client = createClient({ baseUrl: service.url, headers: { Authorization: "Bearer secret" } });
    client.use({ onRequest: checkRequest, onResponse: checkReply });
    feed = open("/v1/feed", "/v1/feed?heartbeat=0.1", "FeedMessage");
    await feed.until("hello");
    await feed.until("heartbeat");
  });
  after(() => service.remove());

  const jab = {
    description: "Quick",
    startup: 3,
    active: 2,
    recovery: 6,
    timeline: [{ type: "hit", from: 4, to: 5, damage: 10, hitstun: 10 }],
  };
  const boxer = { attributes: { hp: 30 }, skills: ["test_jab"], policy: [{ cast: "test_jab" }] };
  const bout = {
    actors: [
      { id: "a", character: "test_boxer" },
      { id: "b", character: "test_boxer", position: [0, 0, 1], yaw: 180, policy: [] },
    ],
  };
  const skill = { kind: "skills", id: "test_jab" };
  const asFile = { bodySerializer: (text) => text };

  it("refuses a reply with a member that it does not describe", () => {
    const saved = { revision: 1, warnings: [{ pointer: "", detail: "" }] };
    check(named("Saved"), saved, "a good reply");
    saved.warnings[0].surprise = 1;
    assert.throws(() => check(named("Saved"), saved, "a bad reply"), /surprise/);
  });

  it("describes an upload, a simulation, its stream and a study", async () => {
    await call("PUT", "/v1/{kind}/{id}", { path: skill, body: jab, status: 201 });
    await call("POST", "/v1/packs", {
      body: { characters: { test_boxer: boxer }, scenarios: { test_bout: bout } },
    });
    const { id, result } = await call("POST", "/v1/simulations", {
      body: { scenario: "test_bout" },
    });
    assert.equal(result.winner, "a");

    const route = "/v1/simulations/{id}/stream";
    const stream = open(route, `/v1/simulations/${id}/stream?speed=max`, "StreamMessage");
    assert.deepEqual((await stream.until("end")).result, result);
    stream.close();

    const study = await call("POST", "/v1/studies", {
      body: { scenario: "test_bout", runs: 20 },
    });
    const done = await call("GET", "/v1/studies/{id}", { path: study, query: { wait: 60 } });
    assert.equal(done.result.win_rate.a.mean, 1);
  });

  it("describes the library's routes", async () => {
    await call("GET", "/healthz");
    await call("GET", "/metrics", { parseAs: "text" });
    assert.deepEqual(await call("GET", "/v1/openapi.json"), document);
    await call("GET", "/v1/{kind}", { path: skill, query: { full: true, limit: 2 } });
    await call("GET", "/v1/{kind}/{id}", { path: skill });
    await call("GET", "/v1/{kind}/{id}/revisions", { path: skill });
    await call("GET", "/v1/skills/{id}/frame-data", { path: skill });
    await call("GET", "/v1/frame-data");
    await call("POST", "/v1/layout", { body: jab });
    for (const body of [{ character: "duelist" }, { skill: "wren.2M" }, { skill: "test_jab" }]) {
      const { edges } = await call("POST", "/v1/combo-graph", { body });
      await call("POST", "/v1/combo-route", { body: { ...body, edges: [edges[0].id] } });
    }
    await call("POST", "/v1/frame-data", { body: { skill: "test_jab", distance: 1 } });
    await call("POST", "/v1/import", {
      query: { name: "moves.csv" },
      body: "move,startup,active,recovery\ntest_poke,4,2,8\nodd,soon,2,8\n",
      ...asFile,
    });
    await call("POST", "/v1/changes", {
      body: { changes: [{ kind: "buffs", id: "test_glow", revision: null, definition: {} }] },
    });
    await call("POST", "/v1/references", { body: { from: ["/scenarios/duel"] } });
    await call("DELETE", "/v1/{kind}/{id}", { path: { kind: "skills", id: "test_poke" } });

    const path = { name: "a.gltf" };
    await call("PUT", "/v1/models/{name}", {
      path,
      body: readFileSync(new URL("../../examples/import/lunge.gltf", import.meta.url), "utf8"),
      ...asFile,
    });
    await call("GET", "/v1/models");
    await call("GET", "/v1/models/{name}/root", { path });
    await call("GET", "/v1/models/{name}", { path, parseAs: "text" });
    await call("DELETE", "/v1/models/{name}", { path });
  });

  it("describes errors", async () => {
    const put = (options) => call("PUT", "/v1/{kind}/{id}", { path: skill, body: jab, ...options });
    await put({ status: 401, headers: { Authorization: "Bearer wrong" } });
    await put({ status: 412, headers: { "If-Match": '"9"' } });
    await put({ status: 413, body: { description: "x".repeat(33 << 20) } });
    await put({ status: 422, body: { frames: 1, speed: "1 +" } });
    await call("POST", "/v1/import", {
      query: { name: "a.json" },
      body: "{",
      ...asFile,
      status: 400,
    });
  });

  it("describes every example fight, and the schema every example", async () => {
    const library = await call("GET", "/v1/export");
    const fits = new Ajv({ strict: false }).compile(await call("GET", "/v1/schema.json"));
    assert.ok(fits(library), JSON.stringify(fits.errors));
    for (const scenario of Object.keys(library.scenarios))
      await call("POST", "/v1/previews", { body: { scenario } });
    await call("POST", "/v1/previews", { body: { skill: "test_jab", dummy: "guard" } });
  });

  it("describes a live simulation and what is kept of it", async () => {
    const body = { scenario: "test_bout", live: true, players: ["a"] };
    const path = await call("POST", "/v1/simulations", { body });
    const stream = open(
      "/v1/simulations/{id}/stream",
      `/v1/simulations/${path.id}/stream?paused=true&forecast=true&heartbeat=0.1`,
      "StreamMessage",
    );
    await stream.until("hello");
    await stream.until("heartbeat");
    stream.send({ type: "input", actor: "a", cast: "test_jab" });
    stream.send({ type: "step", ticks: 1 });
    await stream.until("forecast");
    stream.send({ type: "input", actor: "b", guard: true });
    stream.send({ type: "play" });
    await stream.until("correction");
    stream.send({ type: "input", actor: "nobody", guard: true });
    await stream.until("error");
    stream.send({ type: "stop" });
    await stream.until("end");
    stream.close();

    await call("GET", "/v1/simulations");
    await call("GET", "/v1/simulations/{id}", { path });
    await call("GET", "/v1/simulations/{id}/pack", { path });
    const lines = await call("GET", "/v1/simulations/{id}/events", { path, parseAs: "text" });
    check(
      { items: named("Event"), minItems: 1 },
      lines
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
      "events",
    );
    await call("POST", "/v1/simulations/{id}/scenario", { path, body: { id: "test_saved" } });
    await call("DELETE", "/v1/simulations/{id}", { path });
    await call("DELETE", "/v1/simulations", { query: { before: path.id } });
  });

  it("describes every kind of study", async () => {
    const hp = "/characters/knight/attributes/hp";
    const duel = { scenario: "duel", runs: 20 };
    const pack = { skills: { test_jab: { ...jab, recovery: 4 } } };
    for (const body of [
      { kind: "batch", ...duel, reaction_times: ["100ms"] },
      { kind: "compare", ...duel, variant: { [hp]: 900 } },
      { kind: "sweep", ...duel, vary: { [hp]: [500, 900] } },
      {
        kind: "tune",
        ...duel,
        vary: { [hp]: { low: 100, high: 2000 } },
        goal: { team: "knight", win_rate: 0.5 },
      },
      { kind: "matrix", ...duel, characters: ["knight", "pyromancer"] },
      { kind: "combos", character: "knight", max_length: 2 },
      { kind: "diff", pack, runs: 5 },
    ]) {
      const path = await call("POST", "/v1/studies", { body });
      const study = await call("GET", "/v1/studies/{id}", { path, query: { wait: 60 } });
      assert.equal(study.state, "done");
      await call("GET", "/v1/studies/{id}/csv", { path, parseAs: "text" });
      await call("GET", "/v1/studies/{id}/tables", { path });
    }
    await call("POST", "/v1/diff", { body: { pack, runs: 5 } });
    await call("POST", "/v1/simulations", { body: { study: "1", run: 0, point: 0 } });

    const path = await call("POST", "/v1/studies", {
      body: { kind: "batch", scenario: "duel", runs: 1e9 },
    });
    while (!(await call("GET", "/v1/studies/{id}", { path, query: { wait: 0.2 } })).partial);
    await call("GET", "/v1/studies");
    await call("POST", "/v1/studies/{id}/cancel", { path });
    await call("DELETE", "/v1/studies/{id}", { path });
  });

  it("has no operation or message that went untried", async () => {
    await call("DELETE", "/v1/revisions", { query: { keep: 1 } });
    await feed.until("gap");
    feed.close();
    const operations = Object.values(document.paths).flatMap(Object.values);
    assert.deepEqual(
      operations.map(({ operationId }) => operationId).filter((id) => !called.has(id)),
      [],
    );
    const { StreamMessage, FeedMessage } = document.components.schemas;
    assert.equal(heard.size, StreamMessage.oneOf.length + FeedMessage.oneOf.length);
  });
});
