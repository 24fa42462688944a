import assert from "node:assert/strict";
import { bout, clock, lanes, slash, watch } from "./support/fights.mjs";
import { download, eventually, field, pane, shows, suite } from "./support/viewer.mjs";

const recent = (page) => page.getByRole("navigation", { name: "Recent simulations" });

suite("simulations", {}, (test, service) => {
  test("a newcomer runs an example and watches it arrive", async (page) => {
    await page.goto("/");
    const opened = page.waitForEvent("websocket", (socket) => socket.url().includes("/stream"));
    await page.getByRole("button", { name: "Run duel", exact: true }).click();
    assert.match((await opened).url(), /speed=1\b/);
    await lanes(page).getByRole("button", { name: "pyromancer" }).waitFor();
    await shows(page.getByRole("listbox", { name: "Log" }), /casts/);

    await page.getByRole("button", { name: "Go to the end" }).click();
    const { result } = await service.call("GET", `/v1/simulations/${page.url().split("/").pop()}`);
    await shows(pane(page, "Result"), new RegExp(`${result.winner} wins .* ${result.hash}`));
    await shows(clock(page), new RegExp(`tick ${result.ticks - 1}$`));
  });

  test("the form runs a chosen scenario with a chosen seed", async (page) => {
    await page.goto("/");
    const form = page.getByRole("form", { name: "Run a scenario" });
    await form.getByLabel("Scenario").selectOption("one_slash");
    await form.getByLabel("Seed", { exact: true }).fill("77");
    await page.keyboard.press("Enter");
    await shows(page.getByRole("main"), /one_slash seed 77/);
  });

  test("one that a tool starts appears by itself, and opens if asked to", async (page) => {
    const feed = page
      .waitForEvent("websocket")
      .then((socket) => socket.waitForEvent("framereceived"));
    await page.goto("/");
    await feed;
    const first = await service.call("POST", "/v1/simulations", bout({ slash }));
    await recent(page).locator(`[href$="/${first.id}"]`).waitFor();

    await page.getByRole("button", { name: "Open new simulations as they appear" }).click();
    const second = await service.call("POST", "/v1/simulations", bout({ slash }));
    await page.waitForURL(`**/simulations/${second.id}`);
    await shows(pane(page, "Result"), /No winner/);
  });

  test("a link may name a tick", async (page) => {
    const { id } = await service.call("POST", "/v1/simulations", bout({ slash }));
    await page.goto(`/#/simulations/${id}?tick=100`);
    await shows(clock(page), /tick 100$/);
  });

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

  test("names in any script stay text", async (page) => {
    const [skill, actor] = ["旋风斩 <img src=x>", "<b>فارس & 236+K"];
    await watch(page, service, bout({ [skill]: slash }, { a: { id: actor } }));
    await lanes(page).getByRole("button", { name: actor }).waitFor();
    await page.getByRole("option", { name: `${actor} casts ${skill}` }).click();
    const link = pane(page, "Details").getByRole("link", { name: skill }).first();
    assert.equal(await link.getAttribute("href"), `#/skills/${encodeURIComponent(skill)}`);
    assert.equal(await page.locator("main img").count(), 0);
  });

  test("a scenario that cannot run says where and why", async (page) => {
    await service.call("PUT", "/v1/scenarios/broken", {
      actors: [{ id: "a", character: "knigt" }],
    });
    await page.goto("/");
    await page.getByRole("button", { name: "Run broken" }).click();
    await shows(page.getByRole("dialog").getByRole("alert"), /\/actors\/0\/character .*knigt/);
  });

  test("its events download, and once it is deleted its link says so", async (page) => {
    const { id } = await watch(page, service, bout({ slash }));
    const lines = (await download(page, "Download Events")).trim().split("\n");
    assert.equal(lines.map(JSON.parse).find((event) => event.type === "damage").tick, 12);

    await page.getByRole("button", { name: "Delete this simulation" }).click();
    await page.getByRole("button", { name: "Delete", exact: true }).click();
    await page.getByRole("heading", { name: "Run a scenario" }).waitFor();
    await eventually(async () =>
      assert.equal(await recent(page).locator(`[href$="/${id}"]`).count(), 0),
    );
    await page.goBack();
    await shows(page.getByRole("alert"), /simulation/i);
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
});
