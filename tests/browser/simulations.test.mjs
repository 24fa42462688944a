import assert from "node:assert/strict";
import { bout, clock, lanes, slash, watch } from "./support/fights.mjs";
import {
  button,
  download,
  eventually,
  openAndHearFeed,
  pane,
  shows,
  suite,
} from "./support/viewer.mjs";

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
    await openAndHearFeed(page);
    const first = await service.call("POST", "/v1/simulations", bout({ slash }));
    await recent(page).locator(`[href$="/${first.id}"]`).waitFor();

    await page.getByRole("button", { name: "Open new simulations as they appear" }).click();
    const second = await service.call("POST", "/v1/simulations", bout({ slash }));
    await page.waitForURL(`**/simulations/${second.id}`);
    await shows(pane(page, "Result"), /No winner/);
  });

  test("an address that is not one of the viewer's says so", async (page) => {
    for (const address of ["nowhere", "models/1", "diff/1"]) {
      await page.goto("/#/simulations");
      await button(page, "Run duel").waitFor();
      await page.goto(`/#/${address}`);
      await page.getByText("There is no page at this address").waitFor();
    }
  });

  test("a link may name a tick", async (page) => {
    const { id } = await service.call("POST", "/v1/simulations", bout({ slash }));
    await page.goto(`/#/simulations/${id}?tick=100`);
    await shows(clock(page), /tick 100$/);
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
    await shows(page.getByRole("main"), /simulation.* It may have been deleted/);
  });
});
