// Being hit, as the stage draws it: docs/reactions.md.
import assert from "node:assert/strict";
import { bout, clock, plate, watch } from "./support/fights.mjs";
import { collectScenes, drawnAt, model } from "./support/models.mjs";
import { button, eventually, field, shows, suite } from "./support/viewer.mjs";

/** `b` flinches on ticks 1 to 20. From 30 it flies 3 m in 40 ticks, and lies. On 120 it is killed. */
const FLY = { kind: "fly", height: 2, distance: 3, duration: 40, down_time: 30, get_up_time: 10 };
const beating = {
  fps: 60,
  frames: 130,
  timeline: [
    { type: "hit", frame: 1, hitstun: 20 },
    { type: "hit", frame: 31, reaction: FLY },
    { type: "hit", frame: 121, damage: 1000, reaction: FLY },
  ],
};
const inputs = [
  { tick: 0, actor: "a", target: "b" },
  { tick: 0, actor: "a", cast: "beating" },
];
const fight = (more) => bout({ beating }, { scenario: { duration: 200, inputs }, ...more });

/** Where a joint of `b`'s figure was last drawn: `[right, up, forward]`. */
const jointOfB = (page, joint) =>
  page.evaluate((joint) => {
    const figure = window.scenes.map((scene) => scene.getObjectByName("actor b")).findLast(Boolean);
    const [x, y, z] = figure.getObjectByName(joint).matrixWorld.elements.slice(12);
    return [-x, y, z];
  }, joint);

suite("reactions on the stage", { webgl: true }, (test, service) => {
  async function open(page, request) {
    await collectScenes(page);
    await page.setViewportSize({ width: 1000, height: 700 });
    const { id } = await watch(page, service, request);
    return async (tick) => {
      await page.goto(`/#/simulations/${id}?tick=${tick}`);
      await shows(clock(page), new RegExp(`tick ${tick}$`));
    };
  }

  test("the figure flinches, flies, lies and gets up, and the finishing blow is played out", async (page) => {
    const goTo = await open(page, fight());
    const neckIs = (holds) =>
      eventually(async () => {
        const [, up, forward] = await jointOfB(page, "head");
        assert.ok(holds(up, forward), `the neck is ${up} up and ${forward} forward`);
      });
    await goTo(2);
    await neckIs((up, forward) => up > 1.2 && forward > 1.65);
    await goTo(50);
    await neckIs((up, forward) => up > 2 && up < 3.2 && forward > 3.3);
    await goTo(95);
    await neckIs((up, forward) => up < 0.45 && forward > 5);
    await goTo(117);
    await neckIs((up, forward) => up > 1.4 && Math.abs(forward - 4.5) < 0.1);

    await button(page, "Play").click();
    await neckIs((up, forward) => up < 0.45 && forward > 8);
    await button(page, "Play").waitFor();
    await shows(clock(page), /tick 120$/);
  });

  test("a model plays its character's clips for a flinch, a launch and death", async (page) => {
    // Each animation takes the flag 1 m along an axis of its own.
    const ends = { hurt: [0, 0, 1], soar: [0, 1, 0], die: [-1, 0, 0] };
    const file = model({
      nodes: [{ name: "root", children: [1, 2] }, { name: "flag" }, { mesh: 0 }],
      joints: [0, 1],
      channels: Object.values(ends).map((end) => [1, "translation", [0, 0, 0], end]),
    });
    const [{ samplers, channels }] = file.animations;
    file.animations = Object.keys(ends).map((name, index) => ({
      name,
      samplers: [samplers[index]],
      channels: [{ ...channels[index], sampler: 0 }],
    }));
    await service.call("PUT", "/v1/models/victim.gltf", file);
    await service.call("POST", "/v1/import?name=victim.gltf&root=root", file);
    const character = {
      attributes: { hp: 300 },
      clips: { flinch: "hurt", launched: "soar", dead: "die" },
      display: { model: "victim.gltf", scale: 1, root: "root" },
    };
    const goTo = await open(page, fight({ b: { character } }));
    const flagIsAt = (...wanted) =>
      eventually(async () => {
        const found = await drawnAt(page, "flag");
        assert.ok(Math.hypot(...wanted.map((x, axis) => x - found[axis])) < 0.01, String(found));
      });

    // The victim faces −z, and each clip is fitted to its stun or its flight.
    await goTo(10);
    await flagIsAt(0, 0, 1.5 - 0.5);
    await goTo(50);
    await flagIsAt(0, 2 + 0.5, 3);
    await goTo(119);
    await button(page, "Play").click();
    await flagIsAt(-1, 0, 7.5);
    await shows(plate(page, "▶ die"), /^▶ die dead b$/);
  });

  test("a wall grows faint while it hides a fighter", async (page) => {
    // The side camera looks from +x, and `b` flies out from behind the wall.
    const arena = { solids: [{ kind: "box", min: [2, 0, 1], max: [3, 3, 2] }] };
    const request = fight();
    const goTo = await open(page, { ...request, scenario: { ...request.scenario, arena } });
    await button(page, "Side").click();
    const opacity = () =>
      page.evaluate(() => window.scenes.at(-1).getObjectByName("box").material.opacity);
    await goTo(10);
    await eventually(async () => assert.ok((await opacity()) < 0.3));
    await goTo(95);
    await eventually(async () => assert.ok((await opacity()) > 0.7));
  });

  test("a player sees the finishing blow out, before the timeline comes back", async (page) => {
    const [, , kill] = beating.timeline;
    const { pack, scenario } = bout(
      { kill: { frames: 9, buttons: ["attack"], timeline: [{ ...kill, frame: 1 }] } },
      { scenario: { duration: "300s", inputs: inputs.slice(0, 1) } },
    );
    await service.call("POST", "/v1/packs", { ...pack, scenarios: { execution: scenario } });
    await collectScenes(page);
    await page.setViewportSize({ width: 800, height: 500 });
    await page.goto("/#/simulations");
    await button(page, "Play live").click();
    await field(page.getByRole("dialog"), "Scenario").selectOption("execution");
    await field(page, "You play").selectOption("a");
    await button(page, "Start the fight").click();
    await page.getByRole("list", { name: "Controls" }).waitFor();
    await plate(page, "b").waitFor();
    // Notes how far the victim has flown on each drawing of the large stage.
    await page.evaluate(() => {
      const scene = window.scenes.at(-1);
      scene.onAfterRender = () => {
        if (document.querySelector(".enlarged-stage"))
          window.flown = scene.getObjectByName("actor b").position.z;
      };
    });
    await page.keyboard.press("j");
    await page.locator(".enlarged-stage").waitFor({ state: "detached" });
    assert.ok(Math.abs((await page.evaluate(() => window.flown)) - 4.5) < 0.01);
  });
});
