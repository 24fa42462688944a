// Small fights whose every tick follows from the rules, and ways to look at them.

import { JAB } from "./editing.mjs";
import { pane } from "./viewer.mjs";

const sphere = { kind: "sphere", radius: 1, offset: [0, 1, 1] };

/** At 30 fps and 60 ticks a second: startup on ticks 0-11, active on 12-17, recovery on 18-41. */
export const slash = {
  startup: 6,
  active: 3,
  recovery: 12,
  timeline: [
    { type: "hit", from: 7, to: 9, damage: "20 + self.attack * 0.5", hitstun: 16, shape: sphere },
    { type: "sound", frame: 6, name: "whoosh" },
  ],
};

/** `a` and `b` stand in reach of each other for two seconds. `a` casts its first skill at once. */
export function bout(skills, { scenario = {}, a = {}, b = {}, ...kinds } = {}) {
  const character = { attributes: { hp: 300, attack: 40 }, skills: Object.keys(skills) };
  return {
    pack: { skills, ...kinds },
    scenario: {
      duration: "2s",
      actors: [
        { id: "a", character, position: [0, 0, 0], ...a },
        { id: "b", character, position: [0, 0, 1.5], yaw: 180, ...b },
      ],
      inputs: [{ tick: 0, actor: a.id ?? "a", cast: Object.keys(skills)[0] }],
      ...scenario,
    },
  };
}

export const clock = (page) => page.getByRole("timer", { name: "Playhead" });
export const log = (page) => page.getByRole("listbox", { name: "Log" });
export const recent = (page) => page.getByRole("navigation", { name: "Recent simulations" });
export const lanes = (page) => page.getByRole("application");

/** Runs a fight as a tool would, opens its link, and waits until all of it has arrived. */
export async function watch(page, service, request) {
  const simulation = await service.call("POST", "/v1/simulations", request);
  await page.goto(`/#/simulations/${simulation.id}`);
  await pane(page, "Result").getByText(simulation.result.hash).waitFor();
  return simulation;
}

/** The middle of a tick on the page, while all `length` ticks are in view. */
export async function xOfTick(page, tick, length) {
  const MARGIN = 10;
  const { x } = await page.getByRole("slider", { name: "Ruler" }).boundingBox();
  const right = await lanes(page).evaluate((e) => e.getBoundingClientRect().left + e.clientWidth);
  return x + MARGIN + ((tick + 0.5) / length) * (right - x - 2 * MARGIN);
}

/** The middle of a titled row of an actor's lane; without a title, of its phase bars. */
export async function yOfRow(page, actor, title) {
  const PHASES_DOWN = 30;
  const lane = lanes(page).getByRole("group", { name: actor, exact: true });
  if (!title) return (await lane.boundingBox()).y + PHASES_DOWN;
  const { y, height } = await lane.getByText(title, { exact: true }).boundingBox();
  return y + height / 2;
}

/** Clicks a tick of a row, while all of a fight's `length` ticks are in view. */
export async function click(page, actor, row, tick, length = 120) {
  await page.mouse.click(await xOfTick(page, tick, length), await yOfRow(page, actor, row));
  return pane(page, "Details");
}

/** Call it before the page opens. Gives a function for the texts that its canvases have drawn. */
export async function noteDrawnTexts(page) {
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.drawnTexts = new Set();
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      window.drawnTexts.add(text);
      fillText.call(this, text, ...place);
    };
  });
  return () => page.evaluate(() => [...window.drawnTexts]);
}

/** Has `change` alter each message of the real service's streams on its way to the page. */
export function tamper(page, change) {
  return page.routeWebSocket(/\/stream/, (socket) =>
    socket.connectToServer().onMessage((text) => {
      const message = JSON.parse(text);
      change(message);
      socket.send(JSON.stringify(message));
    }),
  );
}

/** Two boxers in reach of each other, who do nothing by themselves. */
export const RING = {
  skills: {
    poke: { ...JAB, buttons: ["attack"] },
    doom: {
      startup: 270,
      active: 1,
      cancelable: true,
      timeline: [{ type: "hit", frame: 271, damage: 70 }],
    },
  },
  characters: { boxer: { attributes: { hp: 500 }, skills: ["poke", "doom"] } },
  scenarios: {
    ring: {
      duration: "300s",
      actors: [
        { id: "hero", character: "boxer", position: [0, 0, 0] },
        { id: "bag", character: "boxer", position: [0, 0, 1.2], yaw: 180 },
      ],
    },
  },
};

export const plate = (page, actor) => page.locator(".plate").filter({ hasText: actor });
