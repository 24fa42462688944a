// What an open page shows when the service stops, asks for a token, or refuses.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createRequire } from "node:module";
import { drop, edit, inspector, save } from "./support/editing.mjs";
import { bout, clock, log, RING, slash } from "./support/fights.mjs";
import {
  button,
  eventually,
  field,
  openAndHearFeed,
  pane,
  shows,
  suite,
} from "./support/viewer.mjs";

const { WebSocket } = createRequire(new URL("../../web/package.json", import.meta.url))("ws");

const tickOf = async (page) => Number(/\d+$/.exec(await clock(page).innerText()));

suite("a service that stops", {}, (test, service) => {
  test("a dropped connection says so, and resumes with no event lost or doubled", async (page) => {
    const inputs = [0, 100, 200, 4000].map((tick) => ({ tick, actor: "a", cast: "slash" }));
    const { pack, scenario } = bout({ slash }, { scenario: { duration: 4060, inputs } });
    await service.call("POST", "/v1/packs", { ...pack, scenarios: { patient: scenario } });
    await page.goto("/");
    await page.getByRole("button", { name: "Run patient" }).click();
    await page.getByLabel("Kind of events").selectOption("Damage");
    await shows(log(page), /^12 a deals 40 to b/);

    await service.stop("SIGKILL");
    try {
      await page.getByText("The connection to the service is lost").waitFor();
      await page.getByText("The stream is cut").waitFor();
    } finally {
      await service.start();
    }
    await page.getByText("The connection to the service is lost").waitFor({ state: "hidden" });
    await page.getByText("The stream is cut").waitFor({ state: "hidden" });
    await page.getByRole("button", { name: "Pause", exact: true }).click();
    await shows(
      log(page),
      /^12 a deals \d+ \D+ 112 a deals \d+ \D+ 212 a deals \d+ \D+ 4012 a deals \d+ \D+$/,
    );
  });

  test("a service that stalls in mid-fight gets a notice, and the fight goes on after it", async (page) => {
    const { pack, scenario } = bout({ slash }, { scenario: { duration: "600s" } });
    await service.call("POST", "/v1/packs", { ...pack, scenarios: { endless: scenario } });
    await page.goto("/");
    await button(page, "Run endless").click();
    await shows(log(page), /a deals 40 to b/);
    const notice = page.getByText("The service has stopped answering");
    let reached;
    await service.stall(async () => {
      await notice.waitFor();
      await shows(pane(page, "Result"), /The rest of the fight has not arrived/);
      reached = await tickOf(page);
    });
    await notice.waitFor({ state: "hidden" });
    await shows(pane(page, "Result"), /The fight is under way/);
    await eventually(async () => assert.ok((await tickOf(page)) > reached));
  });

  test("says when the service is gone, and previews the edits made meanwhile once it is back", async (page) => {
    await edit(page, service, "skills", "offline");
    await shows(field(page, "Total"), /^21$/);
    await pane(page, "Stage").waitFor();
    await service.stop();
    await page.getByText("The connection to the service is lost").waitFor();
    await field(inspector(page), "Recovery").fill("14");
    await shows(pane(page, "Preview"), /cannot be reached/);
    await service.start();
    await shows(field(page, "Total"), /^23$/);
    assert.equal((await save(page, service, "skills", "offline")).recovery, 14);
  });

  for (const [signal, shown] of [
    ["SIGTERM", /Ended by being stopped Who played .+ Hash \w+ Actor/],
    ["SIGKILL", /was cut off, and kept only the first \d+ tick/],
  ])
    test(`ends a live fight on ${signal}, and shows its player what is kept`, async (page) => {
      const { id } = await service.call("POST", "/v1/simulations", {
        pack: RING,
        scenario: "ring",
        live: true,
        players: ["hero"],
      });
      await page.goto(`/#/simulations/${id}?play=hero`);
      await button(page, "Start").click();
      await shows(clock(page), /tick \d\d+$/);
      await service.stop(signal);
      await service.start();
      await shows(pane(page, "Result"), shown);
      await button(page, "Replay").waitFor();
    });

  test("leaves the page standing when a part of it has yet to load", async (page) => {
    await page.goto("/");
    await button(page, "Run duel").waitFor();
    await service.stop();
    try {
      await shows(await drop(page, { "a.json": "{}" }), /cannot be reached/);
      await page.keyboard.press("Escape");
      await page.getByRole("link", { name: "Studies" }).click();
      await shows(page.getByRole("alert"), /did not load. The service is out of reach/);
    } finally {
      await service.start();
    }
    await button(page, "Try again").click();
    await page.getByRole("form", { name: "New study" }).waitFor();
  });
});

suite("a service that comes back on another data folder", {}, (test, service) => {
  test("does not join two fights that have one id", async (page) => {
    const fight = (id, tick) => {
      const inputs = [{ tick, actor: id, cast: "slash" }];
      return bout({ slash }, { a: { id }, scenario: { duration: 6000, inputs } });
    };
    const { pack, scenario } = fight("first", 0);
    await service.call("POST", "/v1/packs", { ...pack, scenarios: { mine: scenario } });
    await page.goto("/");
    await button(page, "Run mine").click();
    await shows(log(page), /^0 first casts slash 12 first deals 40/);

    await service.restartOnOtherData(async (other) => {
      const { id } = await other.call("POST", "/v1/simulations", fight("second", 5000));
      assert.match(page.url(), new RegExp(`/${id}$`));
    });
    await page.getByText("The service now serves another data folder").waitFor();
    await shows(log(page), /^5000 second casts slash 5012 second deals 40 to b with slash$/);
    await shows(pane(page, "Result"), /Taken b 260 0 40 second 300 40 0$/);
  });
});

suite("a live fight that a tool steps", {}, (test, service) => {
  /** A stream that notes what it hears. */
  async function openTool(id, query) {
    const socket = new WebSocket(
      `${service.url.replace("http", "ws")}/v1/simulations/${id}/stream${query}`,
    );
    const heard = [];
    socket.on("message", (text) => heard.push(JSON.parse(text)));
    await once(socket, "message");
    return {
      heard,
      send: (command) => socket.send(JSON.stringify(command)),
      close: () => socket.close(),
    };
  }

  async function watchLive(page) {
    const { id } = await service.call("POST", "/v1/simulations", {
      pack: RING,
      scenario: "ring",
      live: true,
    });
    const sent = [];
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload)));
    await page.goto(`/#/simulations/${id}`);
    await shows(pane(page, "Result"), /The fight is paused/);
    await page.getByRole("group", { name: "Live play" }).waitFor();
    return { id, sent };
  }

  test("is not changed by a page that watches it, even one that came first", async (page) => {
    const { id, sent } = await watchLive(page);
    const tool = await openTool(id, "?paused=true");
    await page.reload();
    await page.getByRole("group", { name: "Live play" }).waitFor();
    tool.send({ type: "step", ticks: 3 });
    await shows(clock(page), /tick 2$/);
    for (const key of ["Space", ",", "]"]) await page.keyboard.press(key);
    await shows(clock(page), /tick 1$/);
    tool.send({ type: "stop" });
    await shows(pane(page, "Result"), /3 ticks/);
    tool.close();
    assert.deepEqual([tool.heard[0].length, tool.heard[0].paused], [0, true]);
    assert.deepEqual(sent, []);
  });

  test("takes the commands that a watcher gives on purpose", async (page) => {
    await watchLive(page);
    await button(page, "Start").click();
    await shows(clock(page), /tick \d\d+$/);
    await button(page, "End the fight").click();
    await shows(pane(page, "Result"), /being stopped/);
  });
});

suite("a service with a token", { token: "open+sesame/=" }, (test, service) => {
  test("is asked for it, refuses a wrong one, and keeps the right one", async (page) => {
    const { id } = await service.call("POST", "/v1/simulations", bout({ slash }));
    await page.goto(`/#/simulations/${id}`);
    const token = field(page, "Token");
    await token.fill("guess");
    await token.press("Enter");
    await page.getByText("That is not the service's token.").waitFor();

    await token.fill(` ${service.token} `);
    await token.press("Enter");
    await shows(pane(page, "Result"), /No winner/);
    await page.reload();
    await shows(pane(page, "Result"), /No winner/);

    await page.getByRole("button", { name: "Forget the token" }).click();
    await token.waitFor();
  });

  test("asks again when it comes back with another, and the unsaved edits are still there", async (page) => {
    await page.goto("/#/skills/slash");
    const token = field(page, "Token");
    await token.fill(service.token);
    await token.press("Enter");
    await field(inspector(page), "Recovery").fill("40");
    await service.stop();
    service.token = "another";
    await service.start();
    await page.getByText("The service has another token now").waitFor();
    await token.fill("another");
    await token.press("Enter");
    assert.equal((await save(page, service, "skills", "slash")).recovery, 40);
  });
});

suite(
  "a service at its limits",
  { limits: "streams=1,events=5,body_bytes=2000" },
  (test, service) => {
    test("names the one that refuses a run or a file", async (page) => {
      await page.goto("/");
      await button(page, "Run duel").click();
      await shows(page.getByRole("alert"), /events.* 5/);
      await page.keyboard.press("Escape");
      await shows(await drop(page, { "a.json": `{${" ".repeat(3000)}}` }), /body_bytes/);
    });

    test("tells a refused stream from a lost connection, and opens it once there is room", async (page) => {
      const { id } = await service.call(
        "POST",
        "/v1/simulations",
        bout({ slash }, { scenario: { inputs: [] } }),
      );
      await openAndHearFeed(page);
      await page.goto(`/#/simulations/${id}`);
      await shows(page.getByRole("main"), /refuses this fight's stream .*“streams” limit/);

      const other = await page.context().newPage();
      await other.goto("/");
      await other.getByText("The service refuses a WebSocket").waitFor();
      await page.close();
      await other.getByText("Trying again").waitFor({ state: "hidden" });
    });
  },
);
