import assert from "node:assert/strict";
import { bout, click, clock, lanes, log, recent, slash, watch } from "./support/fights.mjs";
import {
  button,
  download,
  eventually,
  openAndHearFeed,
  pane,
  shows,
  suite,
} from "./support/viewer.mjs";

const total = async (service) => (await service.call("GET", "/v1/simulations?limit=1")).total;
const openId = (page) => /simulations\/(\d+)/.exec(page.url())[1];

suite("simulations", {}, (test, service) => {
  test("a newcomer runs an example and watches it arrive", async (page) => {
    await page.goto("/");
    const opened = page.waitForEvent("websocket", (socket) => socket.url().includes("/stream"));
    await page.getByRole("button", { name: "Run duel", exact: true }).click();
    assert.match((await opened).url(), /speed=1\b/);
    await lanes(page).getByRole("button", { name: "pyromancer" }).waitFor();
    await shows(page.getByRole("listbox", { name: "Log" }), /casts/);

    await page.getByRole("button", { name: "Go to the end" }).click();
    const { result } = await service.call("GET", `/v1/simulations/${openId(page)}`);
    await shows(pane(page, "Result"), new RegExp(`${result.winner} wins .* ${result.hash}`));
    await shows(clock(page), new RegExp(`tick ${result.ticks - 1}$`));
  });

  test("the form runs a chosen scenario with a chosen seed", async (page) => {
    await page.goto("/");
    const form = page.getByRole("form", { name: "Run a scenario" });
    await form.getByLabel("Scenario").selectOption("one_slash");
    await form.getByLabel("Seed", { exact: true }).fill("77");
    await page.keyboard.press("Enter");
    await shows(page.getByRole("main"), /one_slash #\d+ · seed 77/);
    await shows(recent(page).getByRole("link").first(), new RegExp(`#${openId(page)} · seed 77$`));
  });

  test("one that a tool starts appears by itself, and opens if asked to", async (page) => {
    await openAndHearFeed(page);
    const first = await service.call("POST", "/v1/simulations", bout({ slash }));
    await recent(page).locator(`[href$="/${first.id}"]`).waitFor();

    await page.getByRole("button", { name: "Open new simulations as they appear" }).click();
    const second = await service.call("POST", "/v1/simulations", bout({ slash }));
    await page.waitForURL(`**/simulations/${second.id}`);
    await clock(page).waitFor();

    // Neither the key that pauses, nor a visit elsewhere, nor a reload switches that off.
    await page.keyboard.press("Space");
    await page.getByRole("link", { name: "Studies" }).click();
    await page.getByRole("form", { name: "New study" }).waitFor();
    await openAndHearFeed(page);
    await page.getByRole("button", { name: "Open new simulations", pressed: true }).waitFor();
    const third = await service.call("POST", "/v1/simulations", bout({ slash }));
    await page.waitForURL(`**/simulations/${third.id}`);
  });

  test("the first page has a list for each game", async (page) => {
    await page.goto("/");
    await button(page, "Run duel").waitFor();
    const lists = await page
      .locator(".scenario-cards")
      .evaluateAll((all) =>
        all.map((list) => [...list.querySelectorAll("h3")].map((e) => e.textContent)),
      );
    assert.equal(lists[0][0], "duel");
    const together = (...ids) => lists.some((list) => ids.every((id) => list.includes(id)));
    assert.equal(lists.length, 4);
    assert.ok(together("duel", "skirmish") && together("round_one", "combo_trial"));
    assert.ok(
      together("bramm_vs_issa", "oru_vs_nym") && together("every_reaction", "obstacle_course"),
    );
    await pane(page, "moraine, wren").getByRole("article", { name: "round_one" }).waitFor();
  });

  test("a double click on Run, or a key held down, runs one fight", async (page) => {
    await page.goto("/");
    const form = page.getByRole("form", { name: "Run a scenario" });
    await form.getByLabel("Scenario").selectOption("one_slash");
    let posts = 0;
    page.on("request", (request) => (posts += request.method() === "POST"));
    const before = await total(service);
    // The second half of each gesture comes after the first run has opened, as on a fast machine.
    const opened = (runs) =>
      eventually(async () => {
        await shows(recent(page).locator("[aria-current]"), /one_slash/);
        assert.equal(Number(openId(page)), before + runs);
        assert.ok(await button(form, "Run").isEnabled());
      });
    await button(form, "Run").click();
    await opened(1);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    for (const [index, key] of ["r", "Enter"].entries()) {
      if (key === "Enter") await form.getByLabel("Seed", { exact: true }).focus();
      await page.keyboard.down(key);
      await opened(2 + index);
      for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down(key);
      await page.keyboard.up(key);
    }
    await page.reload();
    assert.deepEqual([posts, await total(service)], [3, before + 3]);
  });

  test("a fight's page has the warnings of its pack and of its run", async (page) => {
    const timeline = [{ ...slash.timeline[0], damage: "20 / (self.attack - 40)" }];
    const policy = [{ cast: "slash" }, { cast: "slash" }];
    const { warnings } = await watch(
      page,
      service,
      bout({ slash: { ...slash, timeline } }, { b: { policy } }),
    );
    assert.equal(warnings.length, 2);
    await shows(pane(page, "Warnings"), /^\/scenario\S*\/policy\/1 .* Tick 12: .*zero/);
    await page.getByRole("link", { name: "Tick 12" }).click();
    await shows(clock(page), /tick 12$/);
  });

  test("a replay is saved as a scenario that goes the same way", async (page) => {
    const { result } = await watch(page, service, { scenario: "duel", seed: 5 });
    await button(page, "Save as scenario").click();
    await page.getByRole("dialog").getByLabel("Id").fill("duel five");
    await page.keyboard.press("Enter");
    await page.getByText("Saved as the scenario").waitFor();
    const again = await service.call("POST", "/v1/simulations", { scenario: "duel five" });
    assert.equal(again.result.hash, result.hash);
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

  test("the tick and the selection outlast a reload, Back, and a copied link", async (page) => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    const { id } = await watch(page, service, bout({ slash }));
    const isAt = async (tab, tick, details) => {
      await shows(clock(tab), new RegExp(`tick ${tick}$`));
      await shows(pane(tab, "Details"), details);
    };
    await page.keyboard.press(".");
    await click(page, "b", "Status", 30);
    await page.waitForURL(`**/${id}?tick=1&select=status.0.30.b`);
    await page.reload();
    await isAt(page, 1, /hitstun b Ticks 12 to 43/);

    await log(page).getByRole("option", { name: "a deals 40" }).click();
    await pane(page, "Details").getByRole("link", { name: "slash", exact: true }).first().click();
    await page.waitForURL("**/skills/slash");
    await page.goBack();
    await isAt(page, 12, /^Details a deals 40 to b/);

    for (const key of ["m", ".", ".", "m"]) await page.keyboard.press(key);
    await button(page, "Copy a link to this moment").click();
    await page.getByText("The link to this moment is copied.").waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    const other = await page.context().newPage();
    await other.goto(link);
    await isAt(other, 14, /Ticks 12 to 14 Apart 2 ticks/);

    await other.goto(`/#/simulations/${id}?tick=900&select=status.7.30.nobody`);
    await shows(clock(other), /tick 119$/);
    await shows(pane(other, "Result"), /No winner/);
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
