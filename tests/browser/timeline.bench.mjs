// The timeline's drawing work and memory on a ten-minute fight of ten actors, as rows of `make bench`.
import assert from "node:assert/strict";
import { launchChromium } from "./support/chromium.mjs";
import { pane } from "./support/fights.mjs";
import { Service } from "./support/service.mjs";
import { openPage } from "./support/viewer.mjs";

const TICKS = 10 * 60 * 60;
const FRAMES = 120;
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

/** In the page: adds up the time of every animation callback, with the painting that it asks for. */
function timeDrawing() {
  const request = requestAnimationFrame;
  window.drawing = 0;
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      const start = performance.now();
      callback(now);
      // A canvas puts off its painting until its pixels are needed.
      for (const canvas of document.querySelectorAll(".timeline canvas"))
        canvas.getContext("2d").getImageData(0, 0, 1, 1);
      window.drawing += performance.now() - start;
    });
  window.nextFrame = () => new Promise(request);
}

/** In the page: the milliseconds of each frame while a turn of the wheel redraws everything. */
async function measure({ frames, wheel }) {
  const lanes = document.querySelector(".lanes");
  const times = [];
  for (let frame = 0; frame < frames; frame++) {
    window.drawing = 0;
    const deltaY = frame % 2 ? wheel.deltaY : -wheel.deltaY;
    lanes.dispatchEvent(
      new WheelEvent("wheel", { ...wheel, deltaY, clientX: 1000, bubbles: true }),
    );
    await window.nextFrame();
    times.push(window.drawing);
  }
  return times;
}

async function slowFrame(page, wheel) {
  const times = (await page.evaluate(measure, { frames: FRAMES, wheel })).sort((a, b) => a - b);
  assert.ok(times[0] > 0, "every frame is drawn");
  return times[Math.floor(FRAMES * 0.95)];
}

/** The slow frame of the slowest zoom, from the whole fight down to single ticks. */
async function slowestZoom(page) {
  await page.keyboard.press("f");
  let slowest = await slowFrame(page, { ctrlKey: true, deltaY: 5 });
  for (let level = 0; level < 5; level++) {
    for (let step = 0; step < 4; step++) await page.keyboard.press("w");
    slowest = Math.max(slowest, await slowFrame(page, { shiftKey: true, deltaY: 40 }));
  }
  return slowest;
}

async function megabytes(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
  return (usedSize + backingStorageSize) / 1e6;
}

const service = await new Service().start();
// Without a GPU the stage would take the cores, and it is not what is measured.
const browser = await launchChromium(["--disable-3d-apis"]);
try {
  const { id, result } = await service.call("POST", "/v1/simulations", { scenario });
  assert.equal(result.ticks, TICKS);
  const faults = [];
  const page = await openPage(browser, service, faults, {
    viewport: { width: 1920, height: 1080 },
  });
  await page.addInitScript(timeDrawing);
  const opened = performance.now();
  await page.goto(`/#/simulations/${id}?tick=${TICKS / 2}`);
  await pane(page, "Result").getByText(result.hash).waitFor({ timeout: PATIENCE_MS });
  const loading = (performance.now() - opened) / 1000;

  const folded = await slowestZoom(page);
  await page.getByRole("button", { name: "Unfold every lane" }).click();
  const slowest = Math.max(folded, await slowestZoom(page));
  assert.deepEqual(faults, []);

  const fight = "Timeline, 10 minutes of 10 actors";
  console.log(
    `${fight}: drawing a frame, 95th percentile\t${slowest.toFixed(1)} ms\tunder 16.7 ms`,
  );
  console.log(`${fight}: page's heap\t${(await megabytes(page)).toFixed(0)} MB\tunder 150 MB`);
  console.log(`${fight}: all of it arrives\t${loading.toFixed(1)} s\t`);
} finally {
  await browser.close();
  await service.remove();
}
