// Fights that today's rules would not repeat are drawn from what was stored.
import assert from "node:assert/strict";
import { bout, click, lanes, log, noteDrawnTexts, slash, tamper } from "./support/fights.mjs";
import { button, eventually, pane, shows, suite } from "./support/viewer.mjs";

suite("the simulations of release 1.0.0", { release: "1.0.0" }, (test, service) => {
  test("each opens with its stored events and result, and no stream", async (page) => {
    const streams = [];
    page.on(
      "websocket",
      (socket) => socket.url().includes("/stream") && streams.push(socket.url()),
    );
    const { items } = await service.call("GET", "/v1/simulations");
    const old = items.filter(({ rules_version }) => rules_version === 1);
    assert.equal(old.length, 4);
    await page.goto("/");
    for (const { id, result } of old) {
      await page.goto(`/#/simulations/${id}`);
      await shows(pane(page, "Result"), new RegExp(`${result.ticks} ticks .* ${result.hash}`));
      await shows(pane(page, "Stage"), /^This fight is from an earlier release/);
      await page.getByLabel("Kind of events").selectOption("All");
      const count = String((await service.events(id)).length);
      await eventually(async () =>
        assert.equal(
          await log(page).getByRole("option").first().getAttribute("aria-setsize"),
          count,
        ),
      );
      await page.getByLabel("Find in the events").fill("cannot be read");
      await page.getByText("No event matches.").waitFor();
    }
    assert.deepEqual(streams, []);

    // This one was live when that release was killed, so today's rules have had to finish it.
    await page.goto("/#/simulations/5");
    await shows(pane(page, "Warnings"), /rules/);
  });

  test("its timeline and details work, and claim nothing that was not stored", async (page) => {
    const drawn = await noteDrawnTexts(page);
    await page.goto("/#/simulations/1");
    await lanes(page).getByRole("button", { name: "b", exact: true }).waitFor();
    await eventually(async () => assert.ok((await drawn()).includes("−40")));
    await shows(
      await click(page, "a", null, 14),
      /slash a Ticks 0 to 41 .* startup 12 ticks active 6 ticks recovery 24 ticks This fight's events do not say what each cast caused\. .* The scenario's input 0 tick: 0/,
    );
    await shows(await click(page, "b", "Status", 30), /hitstun b Ticks 12 to 43/);
    await shows(await click(page, "a", "Hits", 12), /Overkill 0 hp lost 40 /);

    // In this fight b has 300 hp, and is dealt 317.598.
    const last = (await service.events("3")).findLastIndex(
      (e) => e.type === "damage" && e.target === "b",
    );
    await page.goto(`/#/simulations/3?select=event.${last}`);
    await shows(pane(page, "Details"), /Overkill −17.598 /);
  });

  test("Play it anew makes another simulation, which says what it repeats", async (page) => {
    await page.goto("/#/simulations/1");
    await button(page, "Play it anew").click();
    await shows(pane(page, "Warnings"), /rules/);
    await shows(
      await eventually(() => click(page, "a", null, 14)),
      /frames 7–9 .* Damage in all a to b 40 /,
    );
    await page.getByRole("link", { name: "#1 played anew" }).click();
    await shows(pane(page, "Stage"), /earlier release/);
  });

  test("a stream that differs from its stored result is not shown either", async (page) => {
    await tamper(page, (message) => {
      if (message.type === "hello") message.differs_from_stored = true;
      for (const event of message.events ?? []) event.amount &&= 99;
    });
    const { id } = await service.call("POST", "/v1/simulations", bout({ slash }));
    await page.goto(`/#/simulations/${id}`);
    await shows(pane(page, "Stage"), /^This fight no longer plays as it was stored/);
    await shows(log(page), /^0 a casts slash 12 a deals 40 to b with slash$/);
  });
});
