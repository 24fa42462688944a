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
