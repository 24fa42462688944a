import assert from "node:assert/strict";
import {
  bar,
  centreOf,
  dragBy,
  dragFrames,
  edit,
  inspector,
  JAB,
  save,
} from "./support/editing.mjs";
import { button, eventually, field, pane, shows, suite } from "./support/viewer.mjs";

// The poke hits on frame 7, and its victim acts again on frame 23. Started on frame f of the poke,
// the hook hits on frame f + 14, and so leaves a gap of f − 8.
const POKE = { ...JAB, buttons: ["light"] };
const HOOK = {
  startup: 14,
  active: 2,
  recovery: 10,
  buttons: ["heavy"],
  timeline: [{ ...JAB.timeline[0], from: 15, to: 16 }],
};

const graph = (page) => pane(page, "Combo graph");

const route = (page, from, to) =>
  graph(page)
    .locator(".combo-card")
    .getByRole("button", { name: new RegExp(`^${from} to ${to}:`) });

async function openGraph(page, service, name, poke = POKE) {
  const skills = [`${name}_poke`, `${name}_hook`];
  await service.call("PUT", `/v1/skills/${skills[1]}`, HOOK);
  await service.call("PUT", `/v1/characters/${name}`, { attributes: { hp: 500 }, skills });
  await edit(page, service, "skills", skills[0], poke);
  await button(page, "Combo graph").click();
  await button(graph(page), skills[0]).waitFor();
  return skills;
}

async function link(page, first, second) {
  for (const skill of [first, second]) await button(graph(page), skill).hover();
  const from = await centreOf(button(graph(page), first));
  const to = await centreOf(button(graph(page), second));
  await dragBy(page, from, to.x - from.x, to.y - from.y);
}

/** The dummy acts on the tick on which its stun ends, and on that of the next hit. A frame of these
 * skills is two ticks. */
function gapIn(events) {
  const hits = events.filter(({ type, target }) => type === "hit" && target === "dummy");
  const [first, second] = hits.slice(-2).map(({ tick }) => tick);
  const freed = events.find(({ type, tick }) => type === "stun_end" && tick > first).tick;
  return Math.max(0, Math.ceil((second - freed + 1) / 2));
}

/** Gives a check that the latest fight which the page has fetched has a gap. */
function watchPreviews(page) {
  let latest;
  page.on("response", (reply) => reply.url().endsWith("/v1/previews") && (latest = reply));
  return (gap) =>
    eventually(async () => {
      const { ticks } = await latest.json();
      const events = ticks.flatMap(({ tick, events }) => events.map((each) => ({ ...each, tick })));
      assert.equal(gapIn(events), gap);
    });
}

suite("the combo graph", {}, (test, service) => {
  test("makes a link, whose gap a drag on the timeline closes", async (page) => {
    const [poke, hook] = await openGraph(page, service, "boxer");
    const playsGap = watchPreviews(page);
    await link(page, poke, hook);
    await shows(route(page, poke, hook), /gap 2 heavy ?10–21$/);
    await shows(field(page, "Route"), /^boxer_poke gap 2 → boxer_hook$/);
    await playsGap(2);

    await dragFrames(page, bar(page, /^link.*frames 10 to 21/), -2);
    await shows(route(page, poke, hook), /true 8 heavy ?8–19$/);
    await shows(field(page, "Route"), /^boxer_poke true → boxer_hook$/);
    await playsGap(0);
    const { timeline } = await save(page, service, "skills", poke);
    assert.deepEqual(timeline[1], { type: "link", from: 8, to: 19, skill: hook });
  });

  test("loads only once it is wanted, and shows the gaps of the fights that it plays", async (page) => {
    const asked = [];
    page.on("request", (request) => /combo/i.test(request.url()) && asked.push(request.url()));
    await page.goto("/#/skills/first_cut");
    await field(page, "Frame data").waitFor();
    assert.deepEqual(asked, []);

    await page.keyboard.press("g");
    // The cut hits on frame 6 and stuns for 19 frames, and the lift has a startup of 7.
    await shows(route(page, "first_cut", "lifting_cut"), /true 10–17 attack ?late 10–28$/);
    const playsGap = watchPreviews(page);
    await route(page, "first_cut", "lifting_cut").click();
    for (const [frame, says, gap] of [
      [18, "a gap of 1 frame", 1],
      [17, "true", 0],
      [25, "a gap of 8 frames", 8],
    ]) {
      await button(page, `Frame ${frame}: ${says}`).click();
      await playsGap(gap);
    }

    await route(page, "lifting_cut", "crushing_cut")
      .first()
      .click({ modifiers: ["Shift"] });
    await shows(field(page, "Route"), /^first_cut true → lifting_cut true → crushing_cut$/);
    // With no blockstun the guard is free at once, from frame 6 to frame 13 + 4.
    await graph(page).getByRole("tab", { name: "On block" }).click();
    await shows(route(page, "first_cut", "second_cut"), /gap 11 /);
    await graph(page).getByRole("tab", { name: "On hit" }).click();
    await shows(route(page, "first_cut", "second_cut"), /true /);
    await graph(page)
      .getByRole("combobox", { name: /^Against/ })
      .selectOption("colossus");
    await shows(route(page, "first_cut", "second_cut"), /gap 11 /);
  });

  test("links from a skill that is not open, and an undo takes the link back", async (page) => {
    const [poke, hook] = await openGraph(page, service, "brawler");
    await link(page, hook, poke);
    await shows(field(page, "Route"), /^brawler_hook true → brawler_poke$/);
    await bar(page, /^link.*frames 17 to 26/).waitFor();
    await page.keyboard.press("Control+z");
    await route(page, hook, poke).waitFor({ state: "detached" });
    await field(page, "Preview against").waitFor();
    await pane(page, "Measures of the route").waitFor({ state: "detached" });
  });

  test("follows the unsaved edits of another skill, and names a mistake in them", async (page) => {
    const timeline = [...POKE.timeline, { type: "link", from: 10, to: 12, skill: "pupil_hook" }];
    const [poke, hook] = await openGraph(page, service, "pupil", { ...POKE, timeline });
    for (const [startup, shown, says] of [
      ["17", route(page, poke, hook), /gap 5 /],
      ["-1", graph(page), /In pupil_hook: /],
    ]) {
      await button(graph(page), hook).click();
      await shows(page.getByRole("heading", { level: 1 }), /pupil_hook/);
      await field(inspector(page), "Startup").fill(startup);
      await page.keyboard.press("Enter");
      await button(graph(page), poke).click();
      await bar(page, /^link/).waitFor();
      await shows(shown, says);
    }
  });

  test("names a route that no button takes", async (page) => {
    await service.call("PUT", "/v1/skills/secret", JAB);
    const timeline = [...POKE.timeline, { type: "link", from: 8, to: 12, skill: "secret" }];
    const [poke] = await openGraph(page, service, "monk", { ...POKE, timeline });
    await shows(route(page, poke, "secret"), /no input/);
    await route(page, poke, "secret").click();
    await shows(
      pane(page, "Measures of the route"),
      /No input takes the route from "monk_poke" to "secret": no button starts it/,
    );
  });
});
