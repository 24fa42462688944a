// The edits of docs/editor.md, "The tracks", on layouts that the real service gives.
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { fromPointer, getAt } from "../../web/src/api/json";
import { allSpans, layOut, partsOf } from "../../web/src/editor/tracks/layout";
import * as edits from "../../web/src/editor/tracks/operations";
import { TrackEditor } from "../../web/src/editor/tracks/TrackEditor";
import { setInSkill } from "../../web/src/editor/tracks/typing";
import { Service } from "../browser/support/service.mjs";
import { forSeeds } from "./random.mjs";

// A draft listens for other tabs, which Node does not have.
vi.stubGlobal("addEventListener", () => {});
const { Draft } = await import("../../web/src/editor/model/Draft");

const service = new Service();
beforeAll(() => service.start());
afterAll(() => service.remove());

const fetchLayout = (skill) => service.call("POST", "/v1/layout", skill);
const layoutOf = async (skill) => layOut({ ...(await fetchLayout(skill)), skill }, skill);
const parts = (...pointers) => new Set(pointers);
const [FIRST, SECOND] = ["/timeline/0", "/timeline/1"];

/** Startup is frames 1 to 6, active 7 to 9, and recovery 10 to 21. */
const CLOCK = { startup: 6, active: 3, recovery: 12 };
const LISTED = Object.entries(CLOCK).map(([name, frames]) => ({ name, frames }));
const CLIP = { frames: 21, events: [3, 8].map((frame) => ({ name: "cut", frame })) };
const armor = (from, to) => ({ type: "armor", from, to });
const sound = (frame) => ({ type: "sound", frame, name: "thud" });
const TIED_HIT = { type: "hit", during: "active" };
const TIED_SOUND = { type: "sound", during: "recovery", name: "thud" };
const skillOf = (timeline, more) => ({ ...CLOCK, timeline, ...more });

describe("moving", () => {
  const move = async (skill, selection, by) =>
    edits.moveParts(await layoutOf(skill), selection, by);

  test("several parts move together, and the skill's ends stop them", async () => {
    const skill = skillOf([armor(7, 9), sound(15)]);
    expect(await move(skill, parts(FIRST, SECOND), 50)).toEqual(
      skillOf([armor(13, 15), sound(21)]),
    );
    expect(await move(skill, parts(FIRST, SECOND), -50)).toEqual(skillOf([armor(1, 3), sound(9)]));
  });

  test("a part beyond the last frame can be brought back, but not taken further", async () => {
    const skill = skillOf([armor(30, 32)]);
    expect(await move(skill, parts(FIRST), 1)).toBe(skill);
    expect(await move(skill, parts(FIRST), -12)).toEqual(skillOf([armor(18, 20)]));
  });

  test("a part follows its marker under either name, and gets a number when moved alone", async () => {
    const skill = skillOf([armor("bs", 20)], { markers: { free: 15, echo: "free" } });
    expect(await move(skill, parts("/markers/free", "/markers/echo", FIRST), -2)).toEqual(
      skillOf([armor("bs", 18)], { markers: { free: 13, echo: "free" } }),
    );
    expect(await move(skill, parts(FIRST), 1)).toEqual({ ...skill, timeline: [armor(16, 21)] });
  });

  test("a tied item gets frames when it is moved alone, and stays tied with its phase", async () => {
    const skill = skillOf([TIED_HIT, TIED_SOUND]);
    expect(await move(skill, parts(FIRST, SECOND), 2)).toEqual(
      skillOf([{ type: "hit", from: 9, to: 11 }, sound(12)]),
    );
    expect(await move(skill, parts(FIRST, "/active"), 2)).toEqual({
      ...skill,
      startup: 8,
      recovery: 10,
    });
  });

  test("a phase slides between two others, and leaves a frame to one that has a tied item", async () => {
    const skill = skillOf([TIED_SOUND]);
    expect(await move(skill, parts("/active"), 50)).toEqual({ ...skill, startup: 17, recovery: 1 });
    expect(await move(skill, parts("/active"), -50)).toEqual({
      ...skill,
      startup: 0,
      recovery: 18,
    });
    expect(await move(skill, parts("/startup"), 1)).toBe(skill);
    const total = { startup: 6, active: 3, frames: 21 };
    expect(await move(total, parts("/active"), 2)).toEqual({ ...total, startup: 8 });
  });

  test("what a clip decides does not move", async () => {
    const onEvents = { clip: CLIP, drive: "action", timeline: [sound("cut")] };
    expect(await move(onEvents, parts(FIRST), 1)).toBe(onEvents);
    const phases = [{ name: "swing", clip: CLIP }, ...LISTED];
    const layout = await layoutOf({ drive: "action", phases });
    expect(edits.moveParts(layout, parts("/phases/1"), 1)).toBe(layout.skill);
    expect(edits.resizePhase(layout, layout.phases[0], 1)).toBe(layout.skill);
    expect(edits.splitPhase(layout, 5)).toBeUndefined();
  });

  test("a drag lands on whole frames, and on another part's edge within reach", async () => {
    const layout = await layoutOf({ frames: 200, markers: { cue: 100 }, timeline: [armor(1, 20)] });
    const snapped = (delta, reach) => edits.snapDelta(layout, parts(FIRST), [0, 20], delta, reach);
    expect([snapped(97.8, 1.5), snapped(97.8, 0), snapped(80.9, 1.5)]).toEqual([99, 98, 80]);
    // The dragged part's own edges are no targets.
    expect(snapped(19, 1.5)).toBe(19);
  });
});

describe("resizing", () => {
  test.each([
    [armor(7, 9), "to", 50, armor(7, 21)],
    [armor(7, 9), "to", -50, armor(7, 7)],
    [armor(7, 9), "from", 50, armor(9, 9)],
    [armor("start", "end"), "to", -1, armor("start", 20)],
    [{ type: "armor", frame: 4 }, "to", 2, armor(4, 6)],
    [TIED_HIT, "from", -50, { type: "hit", from: 1, to: 9 }],
  ])("%j, with its %s edge moved by %i", async (item, edge, by, expected) => {
    const layout = await layoutOf(skillOf([item]));
    expect(edits.resizeItem(layout, layout.items[0], edge, by)).toEqual(skillOf([expected]));
  });

  const type = async (skill, pointer, value) =>
    setInSkill(await layoutOf(skill), fromPointer(pointer), value);

  test("later parts move with a phase's end, and a window that ends with it still does", async () => {
    const skill = skillOf([armor(2, 6), armor(2, 5), sound(6), armor(7, 9)], {
      markers: { free: 15 },
    });
    const layout = await layoutOf(skill);
    const longer = skillOf([armor(2, 8), armor(2, 5), sound(6), armor(9, 11)], {
      startup: 8,
      markers: { free: 17 },
    });
    expect(edits.resizePhase(layout, layout.phases[0], 2)).toEqual(longer);
    expect(await type(skill, "/startup", 8)).toEqual(longer);
    expect(edits.resizePhase(layout, layout.phases[0], -50)).toEqual(
      skillOf([armor(1, 1), armor(1, 1), sound(1), armor(2, 4)], {
        startup: 1,
        markers: { free: 10 },
      }),
    );
  });

  test("lengthening a skill reaches an item that lay beyond its end", async () => {
    expect(await type(skillOf([sound(25)]), "/recovery", 20)).toEqual(
      skillOf([sound(25)], { recovery: 20 }),
    );
  });

  test("a phase that is emptied or removed in the form leaves its tied items their frames", async () => {
    const hit = { type: "hit", from: 7, to: 9 };
    expect((await type(skillOf([TIED_HIT]), "/active", undefined)).timeline).toEqual([hit]);
    const listed = { phases: LISTED, timeline: [TIED_HIT, TIED_SOUND] };
    expect((await type(listed, "/phases/1", undefined)).timeline).toEqual([hit, TIED_SOUND]);
    expect((await type(listed, "/phases/1/name", "startup")).timeline).toEqual([hit, TIED_SOUND]);
    expect((await type(listed, "/phases/1/name", "strike")).timeline[0].during).toBe("strike");
  });

  test("typing a phase's length gives the skill that overriding it gives", async () => {
    let compared = 0;
    await forSeeds(150, async (random) => {
      const layout = await layoutOf(randomSkill(random));
      const { to_source: pointer } = random.pick(layout.phases);
      const length = random.between(0, 9) + (pointer === "/frames" ? layout.phases[1].to : 0);
      if (pointer.endsWith("clip")) return;
      const actor = { id: "a", character: { attributes: { hp: 1 }, skills: ["s"] } };
      const request = {
        pack: { skills: { s: layout.skill } },
        scenario: { duration: 1, actors: [actor] },
        overrides: { [`/skills/s${pointer}`]: length },
      };
      // Some lengths are refused, such as one that leaves a window no frames.
      const run = await service.call("POST", "/v1/simulations", request).catch((error) => {
        expect(error.message).toMatch(/: 422 /);
      });
      if (!run) return;
      const { skills } = await service.call("GET", `/v1/simulations/${run.id}/pack`);
      const typed = setInSkill(layout, fromPointer(pointer), length);
      expect(typed, JSON.stringify([layout.skill, pointer, length])).toEqual(skills.s);
      compared++;
    });
    expect(compared).toBeGreaterThan(90);
  });
});

describe("adding and removing", () => {
  test("parts that stood on what is removed stay on their frames", async () => {
    const layout = await layoutOf(
      skillOf([TIED_HIT, sound("hj"), sound(2)], { markers: { commit: 4, echo: "commit" } }),
    );
    expect(edits.removeParts(layout, parts("/active", "/markers/commit", "/timeline/2"))).toEqual(
      skillOf([{ type: "hit", from: 7, to: 9 }, sound(4)], { active: 0, markers: { echo: 4 } }),
    );
    const all = parts(...[...layout.markers, ...layout.items].map(({ pointer }) => pointer));
    expect(edits.removeParts(layout, all)).toEqual(CLOCK);
  });

  test("parts that stand on a marker follow it to its new name", async () => {
    const layout = await layoutOf(
      skillOf([armor("hj", "end")], { markers: { commit: 4, echo: "commit" } }),
    );
    expect(edits.renameMarker(layout, "commit", "a~b")).toEqual([
      skillOf([armor("a~b", "end")], { markers: { "a~b": 4, echo: "a~b" } }),
      ["/markers/a~0b"],
    ]);
  });

  test("a split keeps the name, and so the tied items, before the cut", async () => {
    const layout = await layoutOf(skillOf([TIED_HIT]));
    const phases = [
      LISTED[0],
      { name: "active", frames: 2 },
      { name: "phase", frames: 1 },
      LISTED[2],
    ];
    expect(edits.splitPhase(layout, 9)).toEqual([{ phases, timeline: [TIED_HIT] }, ["/phases/2"]]);
    expect(edits.splitPhase(layout, 7)).toBeUndefined();
  });

  test("a copy has numbers for its frames, and one item for each time that it happens", async () => {
    const timeline = [TIED_HIT, sound("cut"), armor("cue", "end")];
    const layout = await layoutOf(
      skillOf(timeline, { clip: CLIP, drive: "action", markers: { cue: 4 } }),
    );
    expect(edits.copyParts(layout, parts(FIRST, SECOND, "/timeline/2", "/markers/cue"))).toEqual({
      timeline: [{ type: "hit", from: 7, to: 9 }, sound(3), sound(8), armor(4, 21)],
      markers: { cue: 4 },
    });
  });

  test("a paste starts on the playhead, or earlier to fit, and takes a free name", async () => {
    const layout = await layoutOf({ frames: 10, markers: { cue: 1 } });
    const copied = { timeline: [armor(7, 9), TIED_HIT], markers: { cue: 8 } };
    expect(edits.pasteParts(layout, copied, 2)).toEqual([
      {
        frames: 10,
        markers: { cue: 1, cue_2: 3 },
        timeline: [armor(2, 4), { type: "hit", frame: 2 }],
      },
      [FIRST, SECOND, "/markers/cue_2"],
    ]);
    expect(edits.pasteParts(layout, copied, 10)[0].timeline[0]).toEqual(armor(8, 10));
  });
});

/** A valid skill, timed in any of the ways that a pack can. */
function randomSkill(random) {
  const [startup, active, recovery] = [1, 1, 2].map((least) => random.between(least, 8));
  const total = startup + active + recovery;
  const phases = Object.entries({ startup, active, recovery }).map(([name, frames]) => ({
    name,
    frames,
  }));
  const clip = (frames) => ({ frames, events: [{ name: "cut", frame: 2 }] });
  const clock = random.pick([
    { startup, active, recovery },
    { startup, active, frames: total },
    { startup, active, recovery, frames: total },
    { phases },
    { startup, active, clip: clip(total), drive: "action" },
    { phases, clip: clip(total), drive: "action" },
    { phases: [phases[0], phases[1], { name: "recovery", clip: clip(recovery) }], drive: "action" },
  ]);
  const frame = () => random.between(1, total);
  const name = () =>
    random.pick(["start", "end", "cue", "bs", "echo", clock.drive ? "cut" : "cue"]);
  const items = [
    () => armor(...[frame(), frame()].sort((a, b) => a - b)),
    () => armor(random.pick([frame, name])(), "end"),
    () => sound(random.pick([frame, name])()),
    () => ({ type: "hit", frame: frame() }),
    () => random.pick([TIED_HIT, TIED_SOUND]),
  ];
  return {
    ...clock,
    markers: { cue: frame(), echo: random.pick(["cue", "end"]), free: frame() },
    timeline: random.list(1, 5, () => random.pick(items)()),
  };
}

/** One of the tracks' edits, and whether it only moves edges. */
function randomEdit(random, layout) {
  const selection = parts(
    ...partsOf(layout)
      .filter(() => random.chance(25))
      .map(({ pointer }) => pointer),
  );
  const [by, frame] = [random.between(-4, 4), random.between(1, layout.total)];
  const window = random.pick(layout.items.filter(({ isWindow }) => isWindow));
  return random.pick([
    () => [edits.moveParts(layout, selection, by), true],
    () => [edits.resizePhase(layout, random.pick(layout.phases), by), true],
    () => [window && edits.resizeItem(layout, window, random.pick(["from", "to"]), by), true],
    () => [edits.removeParts(layout, selection)],
    () => [edits.pasteParts(layout, edits.copyParts(layout, selection), frame)[0]],
    () => [edits.splitPhase(layout, frame)?.[0]],
  ])();
}

test("a layout that the page calls complete is the one that the service then gives", async () => {
  const drawn = (layout) =>
    [...allSpans(layout), ...layout.clipEvents].map(
      ({ pointer, from, to }) => `${pointer} ${from}-${to}`,
    );
  let [moves, followed] = [0, 0];
  await forSeeds(100, async (random) => {
    let layout = await layoutOf(randomSkill(random));
    for (let step = 0; step < 6 && layout.phases.length > 0; step++) {
      const [skill = layout.skill, onlyMoves = false] = randomEdit(random, layout);
      const [local, answered] = [layOut(layout.reply, skill), await layoutOf(skill)];
      const story = JSON.stringify([layout.reply.skill, skill]);
      if (local.isComplete) expect(drawn(local), story).toEqual(drawn(answered));
      expect(answered.isComplete, story).toBe(true);
      moves += Number(onlyMoves);
      followed += Number(onlyMoves && local.isComplete);
      layout = local.isComplete ? local : answered;
    }
  });
  // A move waits for the service only when it empties a phase or fills an empty one.
  expect(followed / moves).toBeGreaterThan(0.85);
});

describe("while the service is slow or away", () => {
  let drafts = 0;

  /** An editor whose requests stay out until the test lets each through or fails it. */
  async function open(value) {
    const draft = Draft.of({ kind: "skills", id: `s${drafts++}` }, { revision: 1, value });
    const requests = [];
    const editor = new TrackEditor(draft, (skill) =>
      new Promise((resolve, reject) => requests.push({ resolve, reject })).then(() =>
        fetchLayout(skill),
      ),
    );
    draft.subscribe(() => editor.ask());
    function settle(how) {
      expect(requests).toHaveLength(1);
      const { reply, error } = editor;
      requests.shift()[how](new Error("away"));
      return vi.waitUntil(() => editor.reply !== reply || editor.error !== error, {
        timeout: 60_000,
        interval: 2,
      });
    }
    const answerAll = async () => {
      while (requests.length > 0) await settle("resolve");
    };
    editor.ask();
    await answerAll();
    return { draft, editor, answerAll, fail: () => settle("reject") };
  }

  const nudge = (layout, selection) => edits.moveParts(layout, selection, 1);
  const addHit = ({ skill }) => edits.addItem(skill, TIED_HIT);
  const remove = (layout, selection) => [edits.removeParts(layout, selection), []];

  test("moves need no answer", async () => {
    const { draft, editor, fail } = await open(skillOf([TIED_HIT, sound("end")]));
    editor.select(["/active"]);
    editor.run(nudge);
    await fail();
    editor.run((layout) => edits.resizePhase(layout, layout.phases[0], 3));
    editor.select([FIRST]);
    for (let key = 0; key < 5; key++) editor.run(nudge);
    expect(getAt(draft.value, ["timeline", 0])).toEqual({ type: "hit", from: 16, to: 18 });
    expect(editor.layout.items[1].spans).toMatchObject([{ from: 24 }]);
  });

  test("keys behind a new part wait for its place, and each counts, in order", async () => {
    const { draft, editor, answerAll } = await open(skillOf([sound(2)]));
    editor.run(addHit);
    for (let key = 0; key < 3; key++) editor.run(nudge);
    draft.undo();
    editor.select([FIRST]);
    editor.run(remove);
    expect(draft.value).toEqual(skillOf([sound(2), TIED_HIT]));
    await answerAll();
    expect(draft.value).toEqual(skillOf([{ type: "hit", from: 9, to: 11 }]));
  });

  test("a late answer about an earlier version does not place today's parts", async () => {
    const { draft, editor } = await open(skillOf([sound(2), TIED_SOUND, armor(3, 4)]));
    editor.select([FIRST]);
    editor.run(remove);
    editor.select([FIRST]);
    editor.run(nudge);
    expect(draft.value).toEqual(skillOf([sound(11), armor(3, 4)]));
  });

  test("a waiting key is dropped when something else changes the skill", async () => {
    const { draft, editor, answerAll } = await open(skillOf([sound(2)]));
    editor.run(addHit);
    editor.run(remove);
    const typed = skillOf([TIED_HIT, sound(2)]);
    draft.edit(typed);
    await answerAll();
    expect(draft.value).toBe(typed);
  });

  test("a waiting key is dropped when the request fails, and undo still works", async () => {
    const { draft, editor, fail, answerAll } = await open(skillOf([sound(2)]));
    editor.run(addHit);
    editor.run(nudge);
    await fail();
    expect(editor.layout.items.map(({ spans }) => spans.length)).toEqual([1, 0]);
    draft.undo();
    expect(draft.dirty).toBe(false);
    draft.redo();
    await answerAll();
    expect([draft.value, editor.error]).toEqual([skillOf([sound(2), TIED_HIT]), undefined]);
  });
});
