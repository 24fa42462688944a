// What an open page shows when the service stops, asks for a token, or refuses.
import assert from "node:assert/strict";
import { drop, edit, inspector, save } from "./support/editing.mjs";
import { bout, clock, RING, slash } from "./support/fights.mjs";
import { button, field, openAndHearFeed, pane, shows, suite } from "./support/viewer.mjs";

suite("a service that stops", {}, (test, service) => {
  test("a dropped connection says so, and resumes with no event lost or doubled", async (page) => {
    const inputs = [0, 100, 200, 4000].map((tick) => ({ tick, actor: "a", cast: "slash" }));
    const { pack, scenario } = bout({ slash }, { scenario: { duration: 4060, inputs } });
    await service.call("POST", "/v1/packs", { ...pack, scenarios: { patient: scenario } });
    await page.goto("/");
    await page.getByRole("button", { name: "Run patient" }).click();
    await page.getByLabel("Kind of events").selectOption("Damage");
    const log = page.getByRole("listbox", { name: "Log" });
    await shows(log, /^12 a deals 40 to b/);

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
      log,
      /^12 a deals \d+ \D+ 112 a deals \d+ \D+ 212 a deals \d+ \D+ 4012 a deals \d+ \D+$/,
    );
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
    ["SIGTERM", /Ended by being stopped Hash \w+ Actor/],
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
