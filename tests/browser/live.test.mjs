import assert from "node:assert/strict";

import { plate, RING } from "./support/fights.mjs";
import { button, eventually, field, shows, suite } from "./support/viewer.mjs";

suite("live play", { webgl: true }, (test, service) => {
  async function play(page, scenario = "ring", actor = "hero") {
    await service.call("POST", "/v1/packs", RING);
    await page.setViewportSize({ width: 800, height: 500 });
    await page.goto("/#/simulations");
    await button(page, "Play live").click();
    await field(page.getByRole("dialog"), "Scenario").selectOption(scenario);
    await field(page, "You play").selectOption(actor);
    await button(page, "Start the fight").click();
    await page.getByRole("list", { name: "Controls" }).waitFor();
    await plate(page, actor).waitFor();
    return /simulations\/([^?]+)/.exec(page.url())[1];
  }
  async function end(page, id) {
    await button(page, "End the fight").click();
    await button(page, "Replay").waitFor();
    return (await service.call("GET", `/v1/simulations/${id}`)).result;
  }
  const landed = (page, count) =>
    eventually(async () =>
      assert.equal(
        await page.getByRole("list", { name: "Forecasts" }).getByText("Came true").count(),
        count,
      ),
    );

  test("plays a live fight by keyboard while another page watches, replays it and saves it", async (page) => {
    const id = await play(page);
    const watcher = await page
      .context()
      .browser()
      .newPage({ baseURL: service.url, viewport: { width: 800, height: 500 } });
    await watcher.goto(`/#/simulations/${id}`);
    await watcher.getByRole("group", { name: "Live play" }).waitFor();
    await page.getByText("The fight starts with your first move.").waitFor();
    await page.keyboard.press("j");
    await landed(page, 1);
    await shows(watcher.getByRole("list", { name: "Forecasts" }), /hero · poke bag −20/);
    await watcher.close();

    // Seen from above, the screen's right is the world's +x.
    await button(page, "Top").click();
    await page.keyboard.down("d");
    await shows(plate(page, "hero"), /run/);
    await page.keyboard.up("d");
    await button(page, "Show the timeline").click();
    const result = await end(page, id);
    assert.equal(result.actors.bag.hp, 480);
    const [x, , z] = result.actors.hero.position;
    assert.ok(x > 0 && z === 0, `the hero ends at ${x}, ${z}`);

    await button(page, "Save as scenario").click();
    await field(page, "Id").fill("my round");
    await page.keyboard.press("Enter");
    await page.getByText("Saved as the scenario").waitFor();
    assert.equal(
      (await service.call("POST", "/v1/simulations", { scenario: "my round" })).result.hash,
      result.hash,
    );
    await button(page, "Replay").click();
    await page.getByText(`The replay has the same hash, ${result.hash}.`).waitFor();
  });

  test("plays a fighting game from the side, with no script, and past a device at rest", async (page) => {
    // Pedals, whose axes rest at one end.
    await page.addInitScript(() => {
      navigator.getGamepads = () => [{ id: "pedals", mapping: "", axes: [-1, -1], buttons: [] }];
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (text) {
        if (this.url.includes("/stream")) window.fight = this;
        send.call(this, text);
      };
    });
    const trial = await service.call("GET", "/v1/scenarios/combo_trial");
    await service.call("PUT", "/v1/scenarios/combo_trial", { ...trial, duration: "300s" });
    const id = await play(page, "combo_trial", "wren");
    assert.equal(await button(page, "Side").getAttribute("aria-pressed"), "true");
    await shows(page.getByRole("list", { name: "Controls" }), /^A D move .* W jump S crouch/);
    await page.getByText("The fight starts with your first move.").waitFor();

    // Stepping on the page's own socket keeps the keys and the ticks in order on any machine.
    const step = (ticks) =>
      page.evaluate(async (ticks) => {
        let left = ticks;
        await new Promise((resolve) => {
          window.fight.addEventListener("message", ({ data }) => {
            if (JSON.parse(data).type === "tick" && --left === 0) resolve();
          });
          window.fight.send(JSON.stringify({ type: "step", ticks }));
        });
      }, ticks);
    await step(40);
    await page.getByText("The fight starts with your first move.").waitFor({ state: "hidden" });
    // The mouse lies off the fighters' line.
    await page.mouse.move(500, 120);
    for (const [way, key, ticks] of [
      ["down", "s", 3],
      ["down", "d", 3],
      ["up", "s", 2],
      ["down", "k", 2],
      ["up", "k", 120],
    ]) {
      await page.keyboard[way](key);
      await step(ticks);
    }

    // A key that goes down as the fight ends is no error.
    await page.evaluate(() => {
      window.fight.send(JSON.stringify({ type: "stop" }));
      dispatchEvent(new KeyboardEvent("keydown", { key: "j", code: "KeyJ" }));
    });
    await button(page, "Replay").waitFor();
    assert.equal(await page.getByText("refused").count(), 0);

    const pack = await service.call("GET", `/v1/simulations/${id}/pack`);
    const { ticks, result } = await service.call("POST", "/v1/previews", {
      pack,
      scenario: "combo_trial",
    });
    const casts = ticks
      .flatMap(({ events }) => events)
      .filter(({ type }) => type === "skill_start");
    assert.deepEqual(
      casts.map(({ skill }) => skill),
      ["wren.236L"],
    );
    const { wren, moraine } = result.actors;
    assert.ok(wren.position[0] > 0, `she ends at ${wren.position}`);
    assert.deepEqual([wren.position[2], moraine.position[2]], [0, 0]);
  });

  test("plays by gamepad, and shows a forecast and its correction", async (page) => {
    // No machine that runs the tests has a gamepad, so the page is handed one.
    await page.addInitScript(() => {
      window.pad = {
        axes: [0, 0],
        buttons: Array.from({ length: 16 }, () => ({ pressed: false })),
      };
      navigator.getGamepads = () => [window.pad];
    });
    const id = await play(page);
    const hold = (index) => page.evaluate((at) => (window.pad.buttons[at].pressed = true), index);
    const forecasts = page.getByRole("list", { name: "Forecasts" });
    await shows(page.getByRole("list", { name: "Controls" }), /X attack Y doom/);
    // A tool slows the clock, which leaves any machine the time to act before the blow lands.
    await page.evaluate(async (path) => {
      const tool = new WebSocket(location.origin.replace("http", "ws") + path);
      await new Promise((resolve) => (tool.onopen = resolve));
      tool.send(JSON.stringify({ type: "speed", speed: 0.2 }));
    }, `/v1/simulations/${id}/stream`);
    await hold(3);
    await shows(forecasts, /^Forecast hero · doom bag −70 on tick \d+$/);
    await shows(page.locator(".forecast-hit"), /^−70 in \d+$/);
    await hold(2);
    await shows(forecasts, /^Corrected hero · doom bag −70 on tick \d+ no hit/);
    await landed(page, 1);
    assert.equal((await end(page, id)).actors.bag.hp, 480);
  });
});
