// From a key that moves a hit to the new preview on the page, as rows of `make bench`.
import assert from "node:assert/strict";
import { launchChromium } from "./support/chromium.mjs";
import { figure } from "./support/editing.mjs";
import { Service } from "./support/service.mjs";
import { field, openPage, shows } from "./support/viewer.mjs";

const EDITS = 21;
const PREVIEWS = { "Dummy stands": "on a dummy", duel: "in the duel", skirmish: "in the skirmish" };

/** In the page: the milliseconds until each edit has changed the advantage, which comes with the ticks. */
async function measure(advantage, edits) {
  const times = [];
  for (let edit = 0; edit < edits; edit++) {
    // Pauses of 100 to 600 ms, so that some edits meet the loading of the whole fight.
    await new Promise((resolve) => setTimeout(resolve, 100 + ((edit * 173) % 500)));
    const start = performance.now();
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(advantage, { subtree: true, childList: true, characterData: true });
      const key = edit % 2 ? "ArrowLeft" : "ArrowRight";
      dispatchEvent(new KeyboardEvent("keydown", { key }));
    });
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - start);
  }
  return times;
}

const service = await new Service().start();
const browser = await launchChromium();
try {
  const faults = [];
  const page = await openPage(browser, service, faults);
  for (const [against, where] of Object.entries(PREVIEWS)) {
    await page.goto("/#/skills/overhead");
    await field(page, "Preview against").selectOption(against);
    await page.getByRole("button", { name: /^hit, frames/ }).click();
    await shows(figure(page, "On hit"), /\d/);
    const times = (await figure(page, "On hit").evaluate(measure, EDITS)).sort((a, b) => a - b);
    const median = times[Math.floor(EDITS / 2)];
    console.log(
      `Editor, an edit to its preview ${where}, median\t${median.toFixed(0)} ms\tunder 100 ms`,
    );
  }
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
  await service.remove();
}
