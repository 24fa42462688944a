import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { bar, centreOf, dragBy, drop, edit, inspector, JAB, save } from "./support/editing.mjs";
import { bout, clock, plate, RING, slash, watch } from "./support/fights.mjs";
import { button, eventually, field, holds, pane, shows, suite } from "./support/viewer.mjs";

const KNIGHT = new URL("../../../shared/data/gltf/Knight.glb", import.meta.url);
const LUNGE = new URL("../../examples/import/lunge.gltf", import.meta.url);

suite("the stage", { webgl: true }, (test, service) => {
  test("moves and resizes a hitbox by its handles, with right on the right", async (page) => {
    await edit(page, service, "skills", "handled");
    await bar(page, "hit, frames 7 to 9").click();
    await button(page, "Top").click();
    const handle = (name) => page.getByRole("spinbutton", { name, exact: true });
    await handle("Move up").waitFor({ state: "detached" });
    // From above, with the attacker facing up the screen, its right is the screen's.
    const [right, forward] = [
      await centreOf(handle("Move right")),
      await centreOf(handle("Move forward")),
    ];
    assert.ok(right.x > forward.x + 20 && forward.y < right.y - 20);
    await dragBy(page, right, 30);
    await eventually(async () =>
      assert.ok(Number(await field(inspector(page), "Offset right").inputValue()) > 0.1),
    );
    await holds(field(inspector(page), "Offset forward"), "1");
    await page.keyboard.press("Control+z");

    await handle("Radius").press("ArrowUp");
    assert.deepEqual((await save(page, service, "skills", "handled")).timeline[0].shape, {
      ...JAB.timeline[0].shape,
      radius: 0.65,
    });
    await field(inspector(page), "Radius").fill("0.5 + 0.1");
    await handle("Radius").waitFor({ state: "detached" });
  });

  test("shows names and descriptions of any script as text", async (page) => {
    const [id, description] = ["<img src=x> ضربة 100%?", "<b>火</b> & 🔥"];
    await service.call("PUT", `/v1/skills/${encodeURIComponent(id)}`, { ...JAB, description });
    await page.goto("/#/skills");
    await page.getByText(description, { exact: true }).waitFor();
    await page.getByRole("link", { name: id }).click();
    await holds(field(inspector(page), "Description"), description);
    await eventually(async () =>
      assert.ok((await page.locator(".stage-labels").innerText()).includes(id)),
    );
    assert.equal(await page.locator("main img").count(), 0);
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
    await shows(pane(page, "Result"), /480/);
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

  test("keeps names, bars and numbers from covering each other in a brawl", async (page) => {
    const { id } = await watch(page, service, { scenario: "river_fight" });
    for (const tick of [300, 420, 540]) {
      await page.goto(`/#/simulations/${id}?tick=${tick}`);
      await shows(clock(page), new RegExp(`tick ${tick}$`));
      await eventually(async () => {
        const boxes = await page
          .locator(".stage-labels > :visible, .stage-tools > *")
          .evaluateAll((all) =>
            all.map((e) => ({
              ...e.getBoundingClientRect().toJSON(),
              text: e.innerText,
              look: e.className,
            })),
          );
        assert.ok(boxes.filter(({ look }) => look.includes("plate")).length >= 4);
        assert.ok(boxes.some(({ look }) => look.includes("floater")));
        // A label is placed to the nearest pixel.
        const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 1;
        const covered = boxes.flatMap((a, index) =>
          boxes
            .slice(index + 1)
            .filter((b) => shared(a, b, "left", "right") && shared(a, b, "top", "bottom"))
            .map((b) => [tick, a.text, b.text]),
        );
        assert.deepEqual(covered, []);
      });
    }
  });

  test("paints a figure in its display.color, and says when WebGL is lost", async (page) => {
    const dressed = (color) => ({
      character: { attributes: { hp: 300, attack: 0 }, skills: ["slash"], display: { color } },
    });
    await watch(page, service, bout({ slash }, { a: dressed("#ff00ff"), b: dressed("bleu") }));
    await page.getByText('The display.color "bleu" is not a colour').waitFor();
    const canvas = pane(page, "Stage").locator("canvas");
    const showsMagenta = () =>
      eventually(async () => {
        const png = await canvas.screenshot();
        const pixels = await page.evaluate(
          async (bytes) => {
            const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
            const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
            context.drawImage(image, 0, 0);
            const { data } = context.getImageData(0, 0, image.width, image.height);
            return data.filter(
              (red, i) => i % 4 === 0 && red > 120 && data[i + 1] < 40 && data[i + 2] > 120,
            ).length;
          },
          [...png],
        );
        assert.ok(pixels > 200, `${pixels} pixels are magenta`);
      });
    await showsMagenta();

    const driver = await canvas.evaluateHandle((e) =>
      e.getContext("webgl2").getExtension("WEBGL_lose_context"),
    );
    const notice = page.getByText("The 3D view has lost WebGL");
    await driver.evaluate((extension) => extension.loseContext());
    await notice.waitFor();
    await driver.evaluate((extension) => extension.restoreContext());
    await notice.waitFor({ state: "hidden" });
    await showsMagenta();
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
