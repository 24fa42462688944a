// What a file of browser tests starts from:
//
//   suite("the library", {}, (test, service) => {
//     test("lists a skill", async (page) => { await page.goto("/#/library"); … });
//   });
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "./chromium.mjs";
import { Service } from "./service.mjs";

const PATIENCE_MS = 90_000;

/** A fresh page. Its uncaught errors, and its requests to anywhere else, go to `faults`. */
export async function openPage(browser, service, faults, options = {}) {
  const context = await browser.newContext({
    baseURL: service.url,
    viewport: { width: 1280, height: 800 },
    locale: "en-GB",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => {
    if (/^http/.test(request.url()) && !request.url().startsWith(service.url))
      faults.push(`loaded ${request.url()}`);
  });
  return page;
}

/**
 * Tests that share one service and one browser. `options` may give the service a `token`,
 * `limits` and a `release`, and the browser `webgl`.
 */
export function suite(name, options, define) {
  describe(name, () => {
    const service = new Service(options);
    let browser;
    before(async () => {
      await service.start();
      browser = await launchChromium(options);
    });
    after(async () => {
      await browser?.close();
      await service.remove();
    });

    const test = (title, body) =>
      it(title, async (context) => {
        const faults = [];
        const page = await openPage(browser, service, faults);
        try {
          await body(page, context);
        } finally {
          await page.context().close();
          assert.deepEqual(faults, []);
        }
      });
    define(test, service);
  });
}

/** Repeats a check until it no longer throws. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

/** Waits until an element's text, with its white space made single spaces, matches. */
export function shows(locator, pattern) {
  return eventually(async () =>
    assert.match((await locator.innerText()).replace(/\s+/g, " ").trim(), pattern),
  );
}

export const holds = (locator, value) =>
  eventually(async () => assert.equal(await locator.inputValue(), value));

export const button = (within, name) => within.getByRole("button", { name, exact: true });

export const field = (within, name) => within.getByLabel(name, { exact: true });

export const pane = (page, name) => page.getByRole("region", { name, exact: true });

/** Presses a button, and gives the text of the file that it downloads. */
export async function download(page, name) {
  const downloading = page.waitForEvent("download");
  await button(page, name).click();
  return readFile(await (await downloading).path(), "utf8");
}

/** Opens the first page, and waits until the service has greeted its feed. */
export async function openAndHearFeed(page) {
  const greeted = new Promise((resolve) =>
    page.on("websocket", (socket) => socket.on("framereceived", resolve)),
  );
  await page.goto("/");
  await greeted;
}
