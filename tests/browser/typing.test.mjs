import assert from "node:assert/strict";
import { bar, edit, inspector, JAB, save } from "./support/editing.mjs";
import { clock } from "./support/fights.mjs";
import { button, field, holds, shows, suite } from "./support/viewer.mjs";

const [CTRL, SHIFT] = [2, 8];

/** A keyboard of any layout, with an input method. Playwright's own is a US one. */
async function keyboardOf(page) {
  const session = await page.context().newCDPSession(page);
  return {
    async press(key, code, modifiers = 0) {
      for (const type of ["rawKeyDown", "keyUp"])
        await session.send("Input.dispatchKeyEvent", { type, key, code, modifiers });
    },
    compose: (text) =>
      session.send("Input.imeSetComposition", {
        text,
        selectionStart: text.length,
        selectionEnd: text.length,
      }),
  };
}

suite("typing in any language", {}, (test, service) => {
  test("saves, undoes and steps on a Russian layout, and steps on a French one", async (page) => {
    await edit(page, service, "skills", "keyed", { ...JAB, markers: { cue: 3 } });
    const { press } = await keyboardOf(page);
    await shows(clock(page), /tick 12$/);
    await press("ю", "Period");
    await shows(clock(page), /tick 13$/);
    await press(".", "Comma", SHIFT);
    await shows(clock(page), /tick 14$/);
    await press(",", "KeyM");
    await shows(clock(page), /tick 13$/);
    await press("<", "IntlBackslash");
    await shows(clock(page), /tick 0$/);

    // A name counts once it is left, or on Ctrl+S.
    await bar(page, "Marker cue, frame 3").click();
    await field(inspector(page), "Name").fill("метка");
    await press("ы", "KeyS", CTRL);
    await shows(field(page, "Saved or not"), /^Revision 2$/);
    assert.deepEqual((await service.call("GET", "/v1/skills/keyed")).markers, { метка: 3 });
    await press("я", "KeyZ", CTRL);
    await bar(page, "Marker cue, frame 3").waitFor();
  });

  test("leaves Escape and Enter to an input method that is composing", async (page) => {
    await edit(page, service, "skills", "composed", {
      ...JAB,
      description: "a",
      markers: { a: 3 },
    });
    const { press, compose } = await keyboardOf(page);
    const hasFocus = (box) => box.evaluate((element) => element === document.activeElement);

    const description = field(inspector(page), "Description");
    await description.click();
    await compose("ざん");
    await holds(description, "aざん");
    await press("Escape", "Escape");
    assert.ok(await hasFocus(description));
    await compose("");
    await holds(description, "a");
    await shows(field(page, "Saved or not"), /^Revision 1$/);

    await bar(page, "Marker a, frame 3").click();
    await field(inspector(page), "Name").focus();
    await compose("zhan");
    await press("Enter", "Enter");
    await page.keyboard.insertText("斩");
    await shows(field(page, "Saved or not"), /^Revision 1$/);
    await page.keyboard.press("Enter");
    await bar(page, "Marker 斩, frame 3").waitFor();
  });

  test("parts names at a full-width comma, and keeps a stored name that has one", async (page) => {
    await edit(page, service, "skills", "named", { ...JAB, buttons: ["a"], tags: ["甲，乙"] });
    await holds(field(inspector(page), "Tags"), '["甲，乙"]');
    await field(inspector(page), "Buttons").fill("普攻，重击、闪避");
    const { buttons, tags } = await save(page, service, "skills", "named");
    assert.deepEqual([buttons, tags], [["普攻", "重击", "闪避"], ["甲，乙"]]);
  });

  test("refuses an id or a name that is only spaces, or has one at an end", async (page) => {
    await edit(page, service, "characters", "spaced", { attributes: { hp: 1 } });
    await field(inspector(page), "Name of hp").fill("hp ");
    await shows(inspector(page), /cannot start or end with a space/);
    await page.keyboard.press("Escape");

    await button(page, "Rename").click();
    const dialog = page.getByRole("dialog");
    for (const [id, fault] of [
      ["  ", /only spaces/],
      ["knight\u3000", /start or end with a space/],
      [" knight", /start or end with a space/],
    ]) {
      await dialog.getByRole("textbox").fill(id);
      await shows(dialog, fault);
      assert.ok(await button(dialog, "Rename").isDisabled());
    }
  });
});
