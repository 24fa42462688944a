// The timeline's drawing work and memory on a ten-minute fight of ten actors, as rows of `make bench`.
import assert from "node:assert/strict";
import { launchChromium } from "./support/chromium.mjs";
import { Service } from "./support/service.mjs";
import { openPage } from "./support/viewer.mjs";

const TICKS = 10 * 60 * 60;
const FRAMES = 40;
const PATIENCE_MS = 300_000;
const TEAM = ["knight", "knight", "pyromancer", "pyromancer", "mender"];

const actors = ["blue", "red"].flatMap((team, side) =>
  TEAM.map((character, i) => ({
    id: `${team} ${i + 1}`,
    team,
    character,
    position: [2 * i - 4, 0, side ? 5 : -5],
    attributes: { hp: 200_000 },
  })),
);
const scenario = { duration: TICKS, arena: "courtyard", rules: "armored", actors };

/** In the page: a turn of the wheel, which redraws everything, and the frame that follows. */
async function turnWheel(wheel) {
  const event = new WheelEvent("wheel", {
    ...wheel,
    clientX: 1000,
    bubbles: true,
    cancelable: true,
  });
  const taken = !document.querySelector(".lanes").dispatchEvent(event);
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return taken;
}

/** The page's thread's own time, which other programs on the machine do not add to. */
async function busyMs(session) {
  const { metrics } = await session.send("Performance.getMetrics");
  return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
}

/** A frame's scripts, layout and painting, which without a GPU is on that thread too. */
async function slowFrame(page, session, { deltaY, ...keys }) {
  const times = [];
  for (let frame = 0; frame < FRAMES; frame++) {
    const before = await busyMs(session);
    assert.ok(await page.evaluate(turnWheel, { ...keys, deltaY: frame % 2 ? deltaY : -deltaY }));
    times.push((await busyMs(session)) - before);
  }
  return times.sort((a, b) => a - b)[Math.floor(FRAMES * 0.95) - 1];
}

/** The slow frame of the slowest zoom, from the whole fight down to single ticks. */
async function slowestZoom(page, session) {
  await page.keyboard.press("f");
  const frames = [await slowFrame(page, session, { ctrlKey: true, deltaY: 5 })];
  for (let level = 0; level < 4; level++) {
    for (let step = 0; step < 4; step++) await page.keyboard.press("w");
    frames.push(await slowFrame(page, session, { shiftKey: true, deltaY: 40 }));
  }
  return Math.max(...frames);
}

async function megabytes(session) {
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
  return (usedSize + backingStorageSize) / 1e6;
}

const service = await new Service().start();
const browser = await launchChromium();
try {
  const { id, result } = await service.call("POST", "/v1/simulations", { scenario });
  assert.equal(result.ticks, TICKS);
  const faults = [];
  const page = await openPage(browser, service, faults, {
    viewport: { width: 1920, height: 1080 },
  });
  await page.goto("/");
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.goto(`/#/simulations/${id}?tick=${TICKS / 2}`);
  // Waiting by a locator would search the page on every frame, and be counted.
  const arrived = (hash) => document.querySelector(".outcome")?.textContent.includes(hash);
  await page.waitForFunction(arrived, result.hash, { polling: 200, timeout: PATIENCE_MS });
  const loading = (await busyMs(session)) / 1000;

  const folded = await slowestZoom(page, session);
  await page.getByRole("button", { name: "Unfold every lane" }).click();
  const slowest = Math.max(folded, await slowestZoom(page, session));
  assert.deepEqual(faults, []);

  const fight = "Timeline, 10 minutes of 10 actors";
  console.log(
    `${fight}: drawing a frame, 95th percentile\t${slowest.toFixed(1)} ms of CPU\tunder 16.7 ms`,
  );
  console.log(`${fight}: page's heap\t${(await megabytes(session)).toFixed(0)} MB\tunder 150 MB`);
  console.log(`${fight}: reading all of it\t${loading.toFixed(1)} s of CPU\t`);
} finally {
  await browser.close();
  await service.remove();
}
