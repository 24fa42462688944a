// What a file of browser tests starts from:
//
//   suite("the library", {}, (test, service) => {
//     test("lists a skill", async (page) => { await page.goto("/#/library"); … });
//   });
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "./chromium.mjs";
import { Service } from "./service.mjs";

const PATIENCE_MS = 30_000;

/** A fresh page. Its uncaught errors, and its requests to anywhere else, go to `faults`. */
export async function openPage(browser, service, faults, options = {}) {
  const page = await browser.newPage({
    baseURL: service.url,
    viewport: { width: 1280, height: 800 },
    locale: "en-GB",
    ...options,
  });
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => {
    if (/^http/.test(request.url()) && !request.url().startsWith(service.url))
      faults.push(`loaded ${request.url()}`);
  });
  return page;
}

/**
 * Tests that share one service and one browser. `options` may give the service a `token`, and
 * `webgl: false` spares tests that do not look at the stage its slow rendering in software.
 */
export function suite(name, options, define) {
  describe(name, () => {
    const service = new Service(options);
    let browser;
    before(async () => {
      await service.start();
      browser = await launchChromium(options.webgl === false ? ["--disable-3d-apis"] : []);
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
          await page.close();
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
