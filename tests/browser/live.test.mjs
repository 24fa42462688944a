import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { button, drop, edit, field, inspector, JAB, withoutWebGl } from "./support/editing.mjs";
import { eventually, shows, suite } from "./support/viewer.mjs";

const KNIGHT = new URL("../../../shared/data/gltf/Knight.glb", import.meta.url);
const LUNGE = new URL("../../examples/import/lunge.gltf", import.meta.url);

const RING = {
  skills: {
    poke: { ...JAB, buttons: ["attack"] },
    doom: {
      startup: 270,
      active: 1,
      cancelable: true,
      timeline: [{ type: "hit", frame: 271, damage: 70 }],
    },
  },
  characters: { boxer: { attributes: { hp: 500 }, skills: ["poke", "doom"] } },
  scenarios: {
    ring: {
      duration: "300s",
      actors: [
        { id: "hero", character: "boxer", position: [0, 0, 0] },
        { id: "bag", character: "boxer", position: [0, 0, 1.2], yaw: 180 },
      ],
    },
  },
};

const plate = (page, actor) => page.locator(".plate").filter({ hasText: actor });

suite("the stage and live play", {}, (test, service) => {
  async function play(page) {
    await service.call("POST", "/v1/packs", RING);
    await page.setViewportSize({ width: 1024, height: 480 });
    await page.goto("/#/simulations");
    await button(page, "Play live").click();
    await field(page.getByRole("dialog"), "Scenario").selectOption("ring");
    await field(page, "You play").selectOption("hero");
    await button(page, "Start the fight").click();
    await page.getByRole("list", { name: "Controls" }).waitFor();
    await plate(page, "hero").waitFor();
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
    const watcher = await page.context().browser().newPage({ baseURL: service.url });
    await withoutWebGl(watcher);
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
    await shows(page.locator(".foretold"), /^−70 in \d+$/);
    await hold(2);
    await shows(forecasts, /^Corrected hero · doom bag −70 on tick \d+ no hit/);
    await landed(page, 1);
    assert.equal((await end(page, id)).actors.bag.hp, 480);
  });

  test("keeps the stage in step with the playhead, and draws nothing while that rests", async (page) => {
    await service.call("POST", "/v1/packs", RING);
    const scenario = {
      ...RING.scenarios.ring,
      duration: 60,
      inputs: [{ tick: 0, actor: "hero", cast: "poke" }],
    };
    const { id } = await service.call("POST", "/v1/simulations", { scenario });
    await page.addInitScript(() => {
      const { clear } = WebGL2RenderingContext.prototype;
      window.drawings = 0;
      WebGL2RenderingContext.prototype.clear = function (mask) {
        window.drawings++;
        clear.call(this, mask);
      };
    });
    await page.goto(`/#/simulations/${id}`);
    await shows(plate(page, "hero"), /^poke startup 1 hero$/);
    await shows(page.getByRole("region", { name: "Result" }), /480/);
    for (let tick = 0; tick < 12; tick++) await page.keyboard.press(".");
    await shows(plate(page, "hero"), /^poke active 7 hero$/);
    await shows(plate(page, "bag"), /^hitstun bag$/);
    await shows(page.locator(".floater"), /^−20$/);

    const [before, after] = await page.evaluate(async () => {
      const start = window.drawings;
      for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
      return [start, window.drawings];
    });
    assert.ok(before > 12);
    assert.equal(after, before);
  });

  test("says so where there is no WebGL, and edits all the same", async (page) => {
    await withoutWebGl(page);
    await edit(page, service, "skills", "flat", JAB);
    await page.getByText("The 3D view needs WebGL 2").waitFor();
    await field(inspector(page), "Recovery").fill("10");
    await shows(field(page, "On hit"), /^\+3$/);
  });

  async function wears(page, file, clip) {
    const model = file.pathname.split("/").at(-1);
    await page.goto("/#/models");
    const dialog = await drop(page, { [model]: readFileSync(file) });
    await shows(dialog, /Import its animations too: \d+ clip/);
    await button(dialog, "Import").click();
    await page.getByRole("cell", { name: model }).waitFor();
    await service.call("PUT", "/v1/characters/dressed", {
      attributes: { hp: 1 },
      skills: [model],
      display: { model },
    });
    await edit(page, service, "skills", model, { ...JAB, clip });
    await shows(plate(page, "attacker"), new RegExp(`^▶ ${clip} `));
  }

  test("plays the clip that a tick names on a dropped model, and stands in for a missing one", async (page) => {
    await wears(page, LUNGE, JSON.parse(readFileSync(LUNGE)).animations[0].name);
    await service.call("DELETE", "/v1/models/lunge.gltf");
    await page.reload();
    await page.getByText("The model lunge.gltf cannot be shown").waitFor();
    await shows(plate(page, "attacker"), /^lunge.gltf active 7 attacker$/);
  });

  test("plays a real character's skinned animation", async (page, context) => {
    if (!existsSync(KNIGHT)) return context.skip("../shared/data/gltf/Knight.glb is absent");
    await wears(page, KNIGHT, "1H_Melee_Attack_Chop");
  });
});
