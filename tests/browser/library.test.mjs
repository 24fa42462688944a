import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { drop, edit, inspector, JAB, save } from "./support/editing.mjs";
import { button, download, field, holds, pane, shows, suite } from "./support/viewer.mjs";

const KINDS = {
  characters: "character",
  scenarios: "scenario",
  buffs: "buff",
  projectiles: "projectile",
  areas: "area",
  clips: "clip",
  arenas: "arena",
  rules: "rule set",
};

suite("the library", {}, (test, service) => {
  const stored = (id) => service.call("GET", `/v1/skills/${id}`);

  test("creates a definition of every other kind, with a form and a preview that runs", async (page) => {
    for (const [kind, noun] of Object.entries(KINDS)) {
      await page.goto(`/#/${kind}`);
      await button(page, `New ${noun}`).click();
      await field(page, "Id").fill("fresh");
      await page.keyboard.press("Enter");
      await pane(page, "Stage").waitFor();
      await button(inspector(page), "Add description").click();
      await page.keyboard.type(kind);
      assert.equal((await save(page, service, kind, "fresh")).description, kind);
    }
  });

  test("picks references, edits maps and lists, and explains a field", async (page) => {
    await edit(page, service, "characters", "formed", {
      attributes: { hp: 100 },
      skills: ["slash", "gone"],
    });
    const form = inspector(page);
    await shows(form.locator('[data-pointer="/skills/1"]'), /Warning: .*gone/);
    await field(form, "Skills 2").selectOption("overhead");
    await button(form, "Move up").last().click();
    await button(form, "Add to attributes").click();
    await page.keyboard.type("move_speed\n");
    await field(form, "move_speed").fill("6.5");
    const { $defs } = await service.call("GET", "/v1/schema.json");
    await form
      .getByText($defs.character.properties.attributes.properties.move_speed.description)
      .waitFor();
    assert.deepEqual(await save(page, service, "characters", "formed"), {
      attributes: { hp: 100, move_speed: 6.5 },
      skills: ["overhead", "slash"],
    });
  });

  async function rename(page, kind, from, to) {
    await page.goto(`/#/${kind}/${from}`);
    await shows(page.getByRole("heading", { level: 1 }), new RegExp(`^${from}$`));
    await button(page, "Rename").click();
    await field(page.getByRole("dialog"), "Id").fill(to);
    await page.keyboard.press("Enter");
    await shows(page.getByRole("heading", { level: 1 }), new RegExp(`^${to}$`));
  }

  test("duplicates, renames with every reference, deletes and brings back", async (page) => {
    const policy = (id) => [{ when: `self.ready("${id}")`, cast: id }];
    await service.call("PUT", "/v1/characters/owner", {
      attributes: { hp: 9 },
      skills: ["old"],
      policy: policy("old"),
      description: "old",
    });
    await edit(page, service, "skills", "old");
    await button(page, "Rename").click();
    await field(page, "Id").fill("slash");
    await page.keyboard.press("Enter");
    await shows(page.getByRole("dialog"), /That id is taken/);
    await field(page, "Id").fill("new");
    await page.keyboard.press("Enter");
    await page.waitForURL(/skills\/new$/);
    assert.deepEqual(await service.call("GET", "/v1/characters/owner"), {
      attributes: { hp: 9 },
      skills: ["new"],
      policy: policy("new"),
      description: "old",
    });
    await assert.rejects(stored("old"), /404/);

    await button(page, "Duplicate").click();
    await page.keyboard.press("Enter");
    await page.waitForURL(/skills\/new_2$/);
    await shows(page.getByRole("heading", { level: 1 }), /^new_2$/);
    await button(page, "Delete").click();
    await button(page.getByRole("dialog"), "Delete").click();
    await page.getByRole("link", { name: "Its history" }).click();
    await assert.rejects(stored("new_2"), /404/);
    await button(page, "Open its history").click();
    await page.getByRole("radiogroup").getByText("Revision 1").click();
    await button(page, "Restore this revision").click();
    await inspector(page).waitFor();
    assert.deepEqual(await stored("new_2"), JAB);
  });

  test("a rename of any kind changes every name of it, and nothing that only looks like one", async (page) => {
    // Every kind starts with the same id, so a rename that mistakes the kind shows.
    const pack = (ids) => {
      const { skills: skill, buffs: buff, projectiles: projectile, areas: area } = ids;
      const when = `self.has('${buff}') and self.has('旋风') or self.ready("${skill}") and self.using( '${skill}' )`;
      const effects = [
        { type: "buff", buff, stacks: `self.stacks("${buff}") + self.my_stacks('${buff}')` },
        { type: "projectile", projectile, when: `event.has("it") or self.phase == "it"` },
        { type: "dismiss", area },
        { type: "area", area: { shape: { kind: "sphere", radius: `self.stacks('${buff}')` } } },
        { type: "summon", character: ids.characters, description: "self.has('it')" },
      ];
      const triggers = [{ on: "hit", do: effects }];
      const shape = { kind: "sphere", radius: 1 };
      return {
        skills: { [skill]: { frames: 9, clip: ids.clips, after: [skill], when } },
        buffs: { [buff]: { triggers }, only_in_text: { duration: `self.stacks("${buff}")` } },
        projectiles: { [projectile]: { speed: 1, triggers } },
        areas: { [area]: { shape, hit: { effects } } },
        clips: { [ids.clips]: { frames: 9 } },
        characters: {
          [ids.characters]: { attributes: { hp: 1 }, object: {}, clips: { idle: ids.clips } },
        },
        arenas: { [ids.arenas]: { objects: [{ id: "it", character: ids.characters }] } },
        rules: { [ids.rules]: { blocks: `target.using('${skill}')`, meta: { skills: ["it"] } } },
        scenarios: {
          [ids.scenarios]: {
            arena: ids.arenas,
            rules: ids.rules,
            actors: [{ id: "a", character: { attributes: { hp: 1 }, skills: [skill], triggers } }],
            inputs: [{ tick: 0, actor: "a", cast: skill }],
          },
        },
      };
    };
    const kinds = Object.keys(pack({}));
    const ids = Object.fromEntries(kinds.map((kind) => [kind, "it"]));
    await service.call("POST", "/v1/packs", pack(ids));
    for (const kind of kinds) {
      ids[kind] = `𝒩 ${kind}`;
      await rename(page, kind, "it", ids[kind]);
    }
    const library = await service.call("GET", "/v1/export");
    for (const [kind, definitions] of Object.entries(pack(ids)))
      for (const [id, expected] of Object.entries(definitions))
        assert.deepEqual(library[kind][id], expected);
  });

  test("a renamed buff that has its old id as a tag is still found by that tag", async (page) => {
    const user = (id) => ({ frames: 1, when: `self.has("venom") and self.stacks("${id}") > 1` });
    await service.call("POST", "/v1/packs", {
      buffs: { venom: { tags: ["venom"] } },
      skills: { antidote: user("venom") },
    });
    await rename(page, "buffs", "venom", "weak_venom");
    assert.deepEqual(await stored("antidote"), user("weak_venom"));
  });

  test("what a definition leads to, and what leads to it, shape the forms around it", async (page) => {
    await service.call("POST", "/v1/packs", {
      skills: { awaited: { frames: 7 }, namesake: { frames: 8 } },
      characters: {
        waiter: {
          attributes: { hp: 1 },
          tags: ["namesake"],
          policy: [{ guard: true, when: 'self.ready("awaited")' }],
        },
      },
      scenarios: {
        vigil: {
          actors: [
            { id: "a", character: "knight" },
            { id: "b", character: "waiter" },
          ],
        },
      },
    });
    await page.goto("/#/characters/waiter");
    await inspector(page).getByRole("link", { name: "vigil" }).waitFor();
    await button(page, "Play live").click();
    await holds(field(page.getByRole("dialog"), "Scenario"), "vigil");
    await holds(field(page.getByRole("dialog"), "You play"), "b");

    await page.goto("/#/studies");
    await page.getByRole("radio", { name: "Sweep" }).check();
    await field(page, "Scenario").selectOption("vigil");
    const suggested = (id) => page.locator(`option[value="/skills/${id}/frames"]`);
    await suggested("awaited").first().waitFor({ state: "attached" });
    assert.equal(await suggested("namesake").count(), 0);
  });

  test("a rename that meets another's change renames nothing, and then takes unsaved edits along", async (page) => {
    const user = (id, quote) => ({
      attributes: { hp: 9 },
      skills: [id],
      policy: [{ when: `self.ready(${quote}${id}${quote})`, cast: id }],
    });
    for (const id of ["first", "second"])
      await service.call("PUT", `/v1/characters/${id}`, user("plain", "'"));
    await edit(page, service, "skills", "plain");
    await field(inspector(page), "Recovery").fill("15");

    let before;
    await page.route(
      "**/v1/changes",
      async (route) => {
        await service.call("PUT", "/v1/characters/second", { ...user("plain", "'"), height: 2 });
        before = await service.call("GET", "/v1/export");
        await route.continue();
      },
      { times: 1 },
    );
    await button(page, "Rename").click();
    await field(page, "Id").fill("king's");
    await page.keyboard.press("Enter");
    await shows(page.getByRole("dialog"), /changed second, so nothing was renamed/);
    assert.deepEqual(await service.call("GET", "/v1/export"), before);

    await button(page.getByRole("dialog"), "Rename").click();
    await shows(page.getByRole("heading", { level: 1 }), /^king's$/);
    await holds(field(inspector(page), "Recovery"), "15");
    assert.deepEqual(await stored("king's"), JAB);
    assert.deepEqual(await service.call("GET", "/v1/characters/second"), {
      ...user("king's", '"'),
      height: 2,
    });
  });

  test("a renamed clip keeps its animation on the models that play it", async (page) => {
    const wearer = (more, animations) => ({
      attributes: { hp: 1 },
      ...more,
      display: { model: "a.glb", ...(animations && { animations }) },
    });
    const pack = (clip, found) => ({
      skills: {
        waving: { frames: 9, clip },
        opener: { frames: 9, timeline: [{ type: "link", from: 1, to: 9, skill: "waving" }] },
      },
      characters: {
        by_link: wearer({ skills: ["opener"] }, found),
        by_state: wearer({ clips: { idle: clip } }, found),
        mapped: wearer({ skills: ["waving"] }, { [clip]: "Wave_01" }),
        other: wearer({ skills: ["slash"] }),
        plain: { attributes: { hp: 1 }, skills: ["waving"] },
      },
      scenarios: {
        inside: { actors: [{ id: "a", character: wearer({ skills: ["waving"] }, found) }] },
      },
    });
    await service.call("POST", "/v1/packs", {
      ...pack("wave"),
      clips: { wave: { fps: 30, frames: 9 } },
    });
    await page.goto("/#/clips/wave");
    for (const [id, found] of [["greet", { greet: "wave" }], ["wave"]]) {
      await button(page, "Rename").click();
      await field(page, "Id").fill(id);
      await page.keyboard.press("Enter");
      await shows(page.getByRole("heading", { level: 1 }), new RegExp(`^${id}$`));
      const library = await service.call("GET", "/v1/export");
      for (const [kind, definitions] of Object.entries(pack(id, found)))
        for (const [name, expected] of Object.entries(definitions))
          assert.deepEqual(library[kind][name], expected);
    }
  });

  test("names a model's wearers before it is deleted", async (page) => {
    const model = readFileSync(new URL("../../examples/import/lunge.gltf", import.meta.url));
    await fetch(`${service.url}/v1/models/worn.gltf`, { method: "PUT", body: model });
    const character = { attributes: { hp: 1 }, display: { model: "worn.gltf" } };
    await service.call("POST", "/v1/packs", {
      characters: { dandy: character },
      scenarios: { parade: { actors: [{ id: "a", character }] } },
    });
    await page.goto("/#/models");
    await page.getByRole("link", { name: "dandy" }).waitFor();
    await button(page, "Delete this model").click();
    await shows(page.getByRole("dialog"), /stand in for it in: dandy parade/);
  });

  test("gives each skill's frame rate beside its frames", async (page) => {
    await page.goto("/#/frame-data");
    const table = page.getByRole("table");
    await shows(
      table,
      /^Skill Characters FPS Startup .* slash .*?knight.*? 30 7 3 14 .* wren\.5L wren 60 3 3 7 /,
    );
  });

  test("imports dropped files, sorts their frame data, and downloads the library", async (page) => {
    await page.goto("/#/frame-data");
    const dialog = await drop(page, {
      "moves.csv":
        "id,startup,active,recovery,hitstun\nzz quick,4,2,7,12\nzz slow,12,3,20,21\nzz odd,soon,1,1,1\n",
      "broken.json": '{"skills": {"zz bad": {"frames": 5, "startpu": 1}}}',
    });
    await shows(pane(dialog, "moves.csv"), /2 skills.*line 4/);
    await shows(pane(dialog, "broken.json"), /startpu.*startup/);
    await field(dialog, "The table's startup").selectOption("first-active");
    await button(dialog, "Import").click();
    await dialog.getByText("Imported").waitFor();
    await page.keyboard.press("Escape");

    await field(page, "Filter").fill("ZZ");
    const rows = page.getByRole("table").locator("tbody");
    await shows(rows, /^zz quick 60 3 2 7 12 4 .*\+3 .*zz slow 60 11 3 20 34 12 .*−2/);
    await button(page, "Startup").click();
    await shows(rows, /^zz slow .* zz quick /);

    const file = await download(page, "Download Whole library");
    assert.deepEqual(JSON.parse(file), await service.call("GET", "/v1/export"));
  });

  test("shows a change that is made while a page first loads", async (page) => {
    let first = true;
    await page.route("**/v1/frame-data*", async (route) => {
      const response = await route.fetch();
      if (first) {
        first = false;
        await service.call("PUT", "/v1/skills/latecomer", JAB);
        // Long enough for the feed to tell the page, before the outdated answer comes.
        await page.waitForTimeout(1000);
      }
      await route.fulfill({ response });
    });
    await page.goto("/#/frame-data");
    await page.getByRole("link", { name: "latecomer" }).waitFor();
    await page.unrouteAll({ behavior: "wait" });
  });
});
