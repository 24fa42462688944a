import assert from "node:assert/strict";
import { bar, dragFrames, edit, inspector, JAB, save } from "./support/editing.mjs";
import { button, field, holds, shows, suite } from "./support/viewer.mjs";

const recovery = (page) => field(inspector(page), "Recovery");

suite("unsaved work", {}, (test, service) => {
  const stored = (id) => service.call("GET", `/v1/skills/${id}`);

  test("keeps unsaved work through a reload, and shows both sides of a conflict", async (page) => {
    await edit(page, service, "skills", "shared");
    await dragFrames(page, bar(page, "hit, frames 7 to 9"), 1);
    await service.call("PUT", "/v1/skills/shared", { ...JAB, recovery: 20 });
    await page.getByText("Someone else has saved revision 2").waitFor();
    await page.reload();
    await bar(page, "hit, frames 8 to 10").waitFor();

    await button(page, "Save").click();
    const dialog = page.getByRole("dialog");
    await shows(dialog.locator("del").first(), /"recovery": 20/);
    await shows(dialog.locator("ins").first(), /"recovery": 12/);
    assert.equal((await stored("shared")).timeline[0].from, 7);
    await button(dialog, "Combine both").click();
    const both = await save(page, service, "skills", "shared");
    assert.deepEqual([both.recovery, both.timeline[0].from], [20, 8]);

    // The same field cannot be combined, and saving over it leaves the other version in the history.
    await recovery(page).fill("21");
    await service.call("PUT", "/v1/skills/shared", { ...both, recovery: 22 });
    await button(page, "Save").click();
    await dialog.waitFor();
    assert.equal(await button(dialog, "Combine both").count(), 0);
    await button(dialog, "Save mine").click();
    await shows(field(page, "Saved or not"), /^Revision 5$/);
    await button(page, "History").click();
    await dialog.getByRole("radiogroup").getByText("Revision 4").click();
    await shows(dialog.locator("ins"), /^"recovery": 22,$/);
    await button(dialog, "Restore this revision").click();
    assert.equal((await save(page, service, "skills", "shared")).recovery, 22);

    // With nothing unsaved, another's change just appears.
    await service.call("PUT", "/v1/skills/shared", { ...both, recovery: 30 });
    await holds(recovery(page), "30");
  });

  test("is kept in the form of the first release, and is not saved over another library's revision", async (page) => {
    await service.call("PUT", "/v1/skills/elsewhere", JAB);
    const kept = { definition: { frames: 9 }, base: { revision: 1, definition: { frames: 8 } } };
    await page.goto("/");
    await page.evaluate((text) => {
      localStorage.setItem("spar.draft.skills/elsewhere", text);
      localStorage.setItem("spar.draft.skills/slash", "[1]");
    }, JSON.stringify(kept));
    await page.goto("/#/skills/elsewhere");
    await bar(page, "Phase recovery, frames 1 to 9").waitFor();
    await field(inspector(page), "Frames").fill("10");
    const text = await page.evaluate(() => localStorage.getItem("spar.draft.skills/elsewhere"));
    assert.deepEqual(JSON.parse(text), { ...kept, definition: { frames: 10 } });

    await button(page, "Save").click();
    await button(page, "Decide later").click();
    assert.deepEqual(await stored("elsewhere"), JAB);

    await page.goto("/#/skills/slash");
    await shows(field(page, "Saved or not"), /^Revision 1$/);
  });

  test("shows in another tab, which does not drop it, and says when two tabs differ", async (page) => {
    await edit(page, service, "skills", "twice");
    const other = await page.context().newPage();
    await other.goto("/#/skills/twice");
    await holds(recovery(other), "12");

    await recovery(page).fill("13");
    await holds(recovery(other), "13");
    await service.call("PUT", "/v1/skills/twice", { ...JAB, description: "theirs" });
    await other.getByText("Someone else has saved revision 2").waitFor();
    await page.reload();
    await holds(recovery(page), "13");

    await recovery(page).fill("14");
    await holds(recovery(other), "14");
    await recovery(other).fill("15");
    await page.getByText("Another tab has other unsaved edits").waitFor();
    await holds(recovery(page), "14");
  });

  test("keeps what was saved in one tab, while another has older edits", async (page) => {
    await edit(page, service, "skills", "raced");
    const other = await page.context().newPage();
    await other.goto("/#/skills/raced");
    await recovery(page).fill("13");
    await holds(recovery(other), "13");
    await recovery(other).fill("14");
    await page.getByText("Another tab has other unsaved edits").waitFor();
    assert.equal((await save(page, service, "skills", "raced")).recovery, 13);

    await other.getByText("Someone else has saved revision 2").waitFor();
    await recovery(other).fill("15");
    await page.waitForFunction(() => localStorage["spar.draft.skills/raced"].includes(":15"));
    await holds(recovery(page), "13");
    await shows(field(page, "Saved or not"), /^Revision 2$/);
  });

  test("follows a rename, in this tab, in another and in a closed one", async (page) => {
    const owner = (skill, height) => ({
      attributes: { hp: 9 },
      height,
      skills: [skill],
      policy: [{ cast: skill }],
    });
    const height = (tab) => field(inspector(tab), "Height");
    const [other, closed] = [await page.context().newPage(), await page.context().newPage()];
    await service.call("PUT", "/v1/skills/before", JAB);
    for (const [id, tab] of Object.entries({ here: page, other, closed })) {
      await edit(tab, service, "characters", id, owner("before", 1));
      await height(tab).fill("2");
      await shows(field(tab, "Saved or not"), /^Unsaved$/);
    }
    await closed.close();

    await page.goto("/#/skills/before");
    await shows(page.getByRole("heading", { level: 1 }), /^before$/);
    await button(page, "Rename").click();
    await field(page, "Id").fill("after");
    await page.keyboard.press("Enter");
    await page.waitForURL(/skills\/after$/);

    await holds(field(inspector(other), "Skills 1"), "after");
    assert.deepEqual(await save(other, service, "characters", "other"), owner("after", 2));
    for (const id of ["closed", "here"]) {
      await page.goto(`/#/characters/${id}`);
      await shows(page.getByRole("heading", { level: 1 }), new RegExp(id));
      assert.deepEqual(await save(page, service, "characters", id), owner("after", 2));
    }
    await button(page, "Undo").click();
    assert.deepEqual(await save(page, service, "characters", "here"), owner("after", 1));
  });

  test("keeps every digit of a 64-bit id in meta, on each way through the page", async (page) => {
    const [ID, NEXT] = ["1827226128182048838", "1827226128182048839"];
    const address = (id) => `${service.url}/v1/skills/${id}`;
    const text = async (id) => (await (await fetch(address(id))).text()).replace(/\s/g, "");
    const put = (recovery, id) =>
      fetch(address("numbered"), {
        method: "PUT",
        headers: { "Content-Type": "application/json" },
        body: `{"description": "old", "startup": 1, "recovery": ${recovery}, "meta": {"id": ${id}},
                "timeline": [{"type": "sound", "frame": 1, "name": "a", "meta": [-${ID}]}]}`,
      });
    async function savesWith(id, ...numbers) {
      await save(page, service, "skills", id);
      assert.deepEqual((await text(id)).match(/-?\d{16,}/g).sort(), numbers.sort());
    }
    await put(5, ID);
    await page.goto("/#/skills/numbered");
    await field(inspector(page), "Description").fill("new");
    await page.reload();
    await holds(field(inspector(page), "Description"), "new");
    await savesWith("numbered", ID, `-${ID}`);

    // The two ids are the same number to JavaScript, and their change must not be missed.
    await recovery(page).fill("6");
    await put(5, NEXT);
    await button(page, "Compare the two").click();
    await shows(page.getByRole("dialog").locator("del").last(), new RegExp(NEXT));
    await button(page, "Combine both").click();
    await bar(page, "sound, frame 1").click();
    for (const key of ["Control+c", "Control+v", "Escape"]) await page.keyboard.press(key);
    await savesWith("numbered", NEXT, `-${ID}`, `-${ID}`);

    await button(page, "History").click();
    await page.getByRole("radiogroup").getByText("Revision 1").click();
    await shows(page.getByRole("dialog"), new RegExp(`"id": ${ID}`));
    await button(page, "Restore this revision").click();
    await savesWith("numbered", ID, `-${ID}`);

    await field(inspector(page), "Meta").fill(`{"id": ${NEXT}}`);
    await page.getByRole("tab", { name: "JSON" }).click();
    const json = page.getByRole("textbox", { name: "JSON" });
    await shows(json, new RegExp(`"id": ${NEXT}`));
    await json.fill(`{"frames": 2, "meta": ${ID}0}`);
    await shows(inspector(page).getByRole("alert"), /too large to keep exactly/);
    await json.fill(`{"frames": 2, "meta": ${NEXT}}`);
    await savesWith("numbered", NEXT);

    await button(page, "Rename").click();
    await field(page, "Id").fill("renumbered");
    await page.keyboard.press("Enter");
    await page.waitForURL(/renumbered$/);
    assert.equal(await text("renumbered"), `{"frames":2,"meta":${NEXT}}`);
  });

  test("says so where the browser keeps nothing, and saves all the same", async (page) => {
    await page.addInitScript(() =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("Switched off", "SecurityError");
        },
      }),
    );
    await edit(page, service, "skills", "unkept");
    await recovery(page).fill("13");
    await page.getByText("This browser has no room").waitFor();
    assert.equal((await save(page, service, "skills", "unkept")).recovery, 13);
  });
});
