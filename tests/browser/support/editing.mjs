// What the tests of the editor and the library do again and again.
import { button, field, pane, shows } from "./viewer.mjs";

/** On its first active frame it leaves its caster 16 − (3 + 12) = +1 on hit, and −3 on block. */
export const JAB = {
  startup: 6,
  active: 3,
  recovery: 12,
  timeline: [
    {
      type: "hit",
      from: 7,
      to: 9,
      shape: { kind: "sphere", radius: 0.6, offset: [0, 1.1, 1] },
      damage: 20,
      hitstun: 16,
      blockstun: 12,
    },
  ],
};

const pathOf = (kind, id) => `/${kind}/${encodeURIComponent(id)}`;

export const inspector = (page) => pane(page, "Inspector");

export const figure = (page, name) => field(page.getByLabel("Frame data"), name);

export const bar = (page, name) => button(pane(page, "Tracks"), name);

/** Stores a definition and opens it in the editor. */
export async function edit(page, service, kind, id, definition = JAB) {
  await service.call("PUT", `/v1${pathOf(kind, id)}`, definition);
  await page.goto(`/#${pathOf(kind, id)}`);
  await inspector(page).waitFor();
}

/** Saves, and gives what the service then holds. */
export async function save(page, service, kind, id) {
  await button(page, "Save").click();
  await shows(field(page, "Saved or not"), /^Revision \d+$/);
  return service.call("GET", `/v1${pathOf(kind, id)}`);
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function dragBy(page, from, right, down = 0) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + right, from.y + down, { steps: 2 });
  await page.mouse.up();
}

export const frameWidth = (page) =>
  page.locator(".tracks").evaluate((tracks) => parseFloat(tracks.style.getPropertyValue("--cell")));

export async function dragFrames(page, locator, frames) {
  await dragBy(page, await centreOf(locator), frames * (await frameWidth(page)));
}

/** As a person does from a file manager. `files` maps names to texts or bytes. */
export async function drop(page, files) {
  const encoded = Object.entries(files).map(([name, bytes]) => [
    name,
    Buffer.from(bytes).toString("base64"),
  ]);
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const [name, base64] of all)
      transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
    return transfer;
  }, encoded);
  await page.locator("main").dispatchEvent("drop", { dataTransfer });
  return page.getByRole("dialog");
}
