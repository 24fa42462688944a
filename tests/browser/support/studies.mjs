// What the tests of the studies' pages share.
import { button, field } from "./viewer.mjs";

// With no luck in it, whoever's one deadly blow comes out first wins every run. The gambler
// is as quick as the hare, but only half its blows are deadly.
export const blow = (startup, damage = 100) => ({
  startup,
  active: 1,
  recovery: 10,
  timeline: [{ type: "hit", frame: startup + 1, damage }],
});
export const duellist = (skill) => ({
  attributes: { hp: 100 },
  skills: [skill],
  policy: [{ cast: skill }],
});
export const duel = (east, west) => ({
  actors: [
    { id: "east", character: east },
    { id: "west", character: west, position: [0, 0, 2] },
  ],
});
export const DRAW = {
  skills: {
    quick_draw: blow(5),
    steady_draw: blow(8),
    late_draw: blow(11),
    wild_draw: blow(5, "if chance(0.5) then 100 else 1"),
  },
  characters: {
    hare: duellist("quick_draw"),
    fox: duellist("steady_draw"),
    gambler: duellist("wild_draw"),
    snail: duellist("late_draw"),
  },
  scenarios: {
    noon: duel("hare", "fox"),
    dice: duel("gambler", "fox"),
  },
};
export const HARE_HP = "/characters/hare/attributes/hp";
export const FOX_HP = "/characters/fox/attributes/hp";
export const FOX_DAMAGE = "/skills/steady_draw/timeline/0/damage";
export const HARE_DAMAGE = "/skills/quick_draw/timeline/0/damage";

export const table = (page, name) => page.getByRole("table", { name, exact: true });

/** A heat map's cells, row by row. */
export const cells = (page) => page.getByRole("grid").locator("tbody td");

/** Opens the form for a hundred runs of a scenario of `DRAW`. */
export async function fillIn(page, service, kind, scenario = "noon") {
  await service.call("POST", "/v1/packs", DRAW);
  await page.goto("/#/studies");
  await page.getByRole("radio", { name: kind }).check();
  await field(page, "Scenario").selectOption(scenario);
  await field(page, "Runs").fill("100");
}

export const finished = (page) => button(page, "Download CSV").waitFor();

export async function start(page) {
  await button(page, "Start").click();
  await finished(page);
}

/** The record of the study that is open. */
export const opened = (page, service) =>
  service.call("GET", `/v1/studies/${/studies\/(\d+)/.exec(page.url())[1]}`);

/** Starts a study as a tool would, with `DRAW` in the library, and opens its page. */
export async function openRunning(page, service, request) {
  await service.call("POST", "/v1/packs", DRAW);
  const { id } = await service.call("POST", "/v1/studies", request);
  await page.goto(`/#/studies/${id}`);
  await page.locator(`a[aria-current][href="#/studies/${id}"]`).waitFor();
}

export async function openResult(page, service, request) {
  await openRunning(page, service, request);
  await finished(page);
}
